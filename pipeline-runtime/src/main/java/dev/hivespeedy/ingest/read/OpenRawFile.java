package dev.hivespeedy.ingest.read;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.format.raw.EventTimeRange;
import dev.hivespeedy.format.raw.RawFileReader;
import dev.hivespeedy.format.raw.RecordSink;
import dev.hivespeedy.format.raw.Routing;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LogEntry.Receipt;
import dev.hivespeedy.memory.RawFileMemory;
import dev.hivespeedy.pipeline.staged.Reject;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.table.EventTime;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.zip.CheckedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * One raw file that is being read. A compressed file cannot be read from the middle. So after a
 * failover the file is read from its start, and the records that were sent before the checkpoint
 * are skipped.
 */
final class OpenRawFile implements RecordSink, AutoCloseable {
  private final ReadTask task;
  private final String source;
  private final CheckedInputStream stored;
  private final RawFileReader reader;
  private final BlockBuilder blocks;

  /** One for each period that the file can feed, oldest first. */
  private final List<PeriodSink> feeds = new ArrayList<>();

  private final PeriodSink own;
  private final EventTimeRange timeRange;

  /** False for a build of 0.1.0's, which rejects the records of later periods. */
  private final boolean countsOtherPeriods;

  private long records;

  /**
   * Takes the file's records of one period. If the task has no build of that period, they are only
   * counted: another task reads the file for it.
   */
  private final class PeriodSink implements RecordSink {
    final Period period;
    final @Nullable BuildId build;
    final BlockBuilder.@Nullable BuildBuffers buffers;
    long taken;

    PeriodSink(Period period) {
      build =
          task.builds().stream()
              .filter(each -> each.period().equals(period))
              .findAny()
              .orElse(null);
      buffers = build == null ? null : blocks.buffersOf(feeds.size(), build);
      this.period = period;
    }

    @Override
    public void record(Partition partition, byte[] bytes, int offset, int length) {
      taken++;
      records++;
      if (buffers == null) {
        return;
      }
      if (records > task.recordsDone()) {
        buffers.add(partition, bytes, offset, length);
      } else {
        buffers.countPartition(partition);
      }
    }

    @Override
    public void reject(Rejection why, byte[] bytes, int offset, int length) {
      byte[] line = Reject.of(source, why, bytes, offset, length).toJson();
      record(Partition.REJECTS, line, 0, line.length);
    }
  }

  OpenRawFile(
      ReadTask task,
      Store store,
      PeriodFeeds tableFeeds,
      Routing routing,
      BlockBuilder blocks,
      RawFileMemory memory) {
    this.task = task;
    this.source = store.location().describe(task.file().key());
    this.stored = Checksum.checking(store.open(task.file()));
    this.reader = new RawFileReader(stored, routing, memory);
    this.blocks = blocks;
    blocks.begin(task.file().key());
    EventTime time = routing.eventTime();
    countsOtherPeriods = time != null && time.maxLead() != null;
    timeRange = new EventTimeRange(tableFeeds.under(time), task.period());
    timeRange.periods().forEach(period -> feeds.add(new PeriodSink(period)));
    own = feeds.get(timeRange.periods().indexOf(task.period()));
  }

  /** Reads the next run of records. At the end of the file it returns each build's receipt. */
  Optional<Map<BuildId, Receipt>> step() {
    try {
      return reader.read(this) ? Optional.empty() : Optional.of(finish(null));
    } catch (DamagedFileException e) {
      return Optional.of(finish(e.getMessage()));
    }
  }

  private Map<BuildId, Receipt> finish(@Nullable String damage) {
    blocks.flush();
    Checksum checksum = Checksum.finish(stored);
    Map<BuildId, Receipt> receipts = new LinkedHashMap<>();
    for (BuildId build : task.builds()) {
      PeriodSink feed = feeds.stream().filter(it -> build.equals(it.build)).findAny().orElse(null);
      receipts.put(
          build,
          new Receipt(
              task.file(),
              checksum,
              feed == null ? 0 : feed.taken,
              task.notified(),
              damage,
              countsOtherPeriods && build.equals(own.build) ? recordsOfOtherPeriods() : null,
              task.period().compareTo(build.period()) < 0,
              feed != null && feed.buffers != null && feed.buffers.hasTooManyPartitions()));
    }
    return receipts;
  }

  private Map<Period, Long> recordsOfOtherPeriods() {
    Map<Period, Long> counts = new TreeMap<>();
    feeds.stream()
        .filter(feed -> feed != own && feed.taken > 0)
        .forEach(feed -> counts.put(feed.period, feed.taken));
    return counts;
  }

  /** Returns the task that reads the rest of the file. Flush the blocks before it is saved. */
  ReadTask remainingTask() {
    return task.at(task.file(), Math.max(records, task.recordsDone()));
  }

  @Override
  public RecordSink at(long wallSeconds) throws UnfitValueException {
    return feeds.get(timeRange.indexOf(wallSeconds));
  }

  @Override
  public void record(Partition partition, byte[] bytes, int offset, int length) {
    own.record(partition, bytes, offset, length);
  }

  @Override
  public void reject(Rejection why, byte[] bytes, int offset, int length) {
    own.reject(why, bytes, offset, length);
  }

  @Override
  public void close() {
    reader.close();
  }
}
