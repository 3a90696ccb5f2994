package dev.hivespeedy.format.raw;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.BytesCache;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.json.WatchedPath;
import dev.hivespeedy.format.value.HiddenRecords;
import dev.hivespeedy.format.value.PartitionValue;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.format.value.TimeValue;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.EventTime;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the period and the partition of the record that was scanned last, and hands the record to
 * the sink.
 */
final class Partitioner {
  private static final int MAX_FOLDER_BYTES = 255;

  /** Leaves room in S3's 1,024 bytes for the table's location, the period and the file's name. */
  private static final int MAX_PATH_BYTES = 640;

  private static final int MAX_CACHED = 16_384;

  private final List<DynamicColumn> columns;
  private final WatchedPath[] paths;
  private final List<PartitionValue> readers;
  private final Bytes joined = new Bytes();
  private final Slice view = new Slice();
  private final BytesCache<Partition> bySpelling = new BytesCache<>(MAX_CACHED);

  private final @Nullable EventTimeKey eventTime;

  private record EventTimeKey(WatchedPath path, TimeValue reader) {}

  Partitioner(Routing routing, JsonScanner scanner) {
    columns = routing.dynamic();
    EventTime time = routing.eventTime();
    eventTime =
        time == null
            ? null
            : new EventTimeKey(
                scanner.watch(time.from()), new TimeValue(time.format(), routing.zone()));
    paths =
        columns.stream().map(column -> scanner.watch(column.from())).toArray(WatchedPath[]::new);
    readers =
        columns.stream()
            .map(column -> new PartitionValue(column.type(), MAX_FOLDER_BYTES))
            .toList();
  }

  void send(byte[] record, int offset, int length, RecordSink sink) {
    try {
      periodOf(sink).record(partition(), record, offset, length);
    } catch (UnfitValueException e) {
      // An envelope has no event time, so it is rejected here and not by the convert job.
      HiddenRecords hidden =
          eventTime != null && eventTime.path().value().isMissing()
              ? HiddenRecords.inUnknown(record, offset, offset + length)
              : HiddenRecords.NONE;
      sink.reject(new Rejection(e.reason(), null, hidden), record, offset, length);
    }
  }

  private RecordSink periodOf(RecordSink sink) throws UnfitValueException {
    try {
      return eventTime == null
          ? sink
          : sink.at(eventTime.reader().seconds(eventTime.path().value()));
    } catch (UnfitValueException e) {
      throw e.inEventTime();
    }
  }

  private Partition partition() throws UnfitValueException {
    Slice key = spelling();
    Partition partition = bySpelling.get(key.array(), key.from(), key.to());
    if (partition == null) {
      partition = newPartition();
      bySpelling.put(key.array(), key.from(), key.to(), partition);
    }
    return partition;
  }

  /**
   * Gives the cache key: the partition values as they are written, each followed by a zero byte. A
   * single value is its own key, which saves a copy.
   */
  private Slice spelling() {
    if (paths.length == 1 && !paths[0].value().isNull()) {
      return paths[0].value().json();
    }
    joined.clear();
    for (WatchedPath path : paths) {
      JsonValue value = path.value();
      if (!value.isNull()) {
        joined.put(value.json());
      }
      joined.put(0);
    }
    return view.set(joined);
  }

  private Partition newPartition() throws UnfitValueException {
    StringBuilder path = new StringBuilder();
    for (int i = 0; i < paths.length; i++) {
      String column = columns.get(i).name();
      try {
        appendFolder(HivePaths.folderName(column, readers.get(i).spell(paths[i].value())), path);
      } catch (UnfitValueException e) {
        throw e.inColumn(column);
      }
    }
    return new Partition(path.toString());
  }

  private static void appendFolder(String name, StringBuilder path) throws UnfitValueException {
    if (name.getBytes(UTF_8).length > MAX_FOLDER_BYTES) {
      throw new UnfitValueException("too long for a folder name of " + MAX_FOLDER_BYTES + " bytes");
    }
    if (path.append(name).append('/').toString().getBytes(UTF_8).length > MAX_PATH_BYTES) {
      throw new UnfitValueException(
          "makes the partition's path longer than " + MAX_PATH_BYTES + " bytes");
    }
  }
}
