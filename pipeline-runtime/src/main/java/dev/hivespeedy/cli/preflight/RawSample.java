package dev.hivespeedy.cli.preflight;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.format.raw.EventTimeRange;
import dev.hivespeedy.format.raw.RawFileReader;
import dev.hivespeedy.format.raw.RecordSink;
import dev.hivespeedy.format.raw.Routing;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.CompletedTable;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The first records of a few raw files.
 *
 * @param records the well-formed records, each on one line
 * @param broken the reason for each malformed record
 * @param damage the name and the error of each file that was too damaged to sample
 */
public record RawSample(
    List<byte[]> records, Set<Partition> partitions, List<Rejection> broken, List<String> damage) {
  private static final int MAX_FILES = 20;
  private static final int MAX_BYTES = 16 << 20;

  private RawSample() {
    this(new ArrayList<>(), new HashSet<>(), new ArrayList<>(), new ArrayList<>());
  }

  public record Source(Store store, StoredFile file) {}

  /** Takes a sample without looking at partitions or periods. */
  public static RawSample of(List<Source> all, int maxRecords) {
    return of(all, Routing.by(List.of()), source -> null, maxRecords);
  }

  static RawSample of(List<Source> all, CompletedTable completed, int maxRecords) {
    Table table = completed.table();
    return of(
        all,
        Routing.of(completed.encoding(), table.recordRules()),
        source ->
            new EventTimeRange(
                PeriodFeeds.of(table),
                table.source().layout().periodOf(source.file().key()).orElseThrow()),
        maxRecords);
  }

  /** Samples files from all over the list, because the logs of different servers differ. */
  private static RawSample of(
      List<Source> all,
      Routing routing,
      Function<Source, @Nullable EventTimeRange> timeRanges,
      int maxRecords) {

    var sample = new RawSample();
    int files = Math.min(all.size(), MAX_FILES);
    for (int i = 0; i < files; i++) {
      Source source = all.get((int) ((long) i * all.size() / files));
      var sink =
          new FileSink(
              sample, timeRanges.apply(source), Math.max(1, maxRecords / files), MAX_BYTES / files);
      try (var reader = new RawFileReader(source.store().open(source.file()), routing)) {
        boolean more = true;
        while (more && !sink.isFull()) {
          more = reader.read(sink);
        }
      } catch (DamagedFileException e) {
        sample.damage.add(
            source.store().location().describe(source.file().key()) + ": " + e.getMessage());
      }
    }
    return sample;
  }

  /** Adds one file's records to the sample, up to that file's share of the limits. */
  private static final class FileSink implements RecordSink {
    private final RawSample sample;
    private final @Nullable EventTimeRange timeRange;
    private int recordsLeft;
    private int bytesLeft;

    FileSink(RawSample sample, @Nullable EventTimeRange timeRange, int records, int bytes) {
      this.timeRange = timeRange;
      this.sample = sample;
      this.recordsLeft = records;
      this.bytesLeft = bytes;
    }

    @Override
    public RecordSink at(long wallSeconds) throws UnfitValueException {
      if (timeRange != null) {
        timeRange.indexOf(wallSeconds); // This rejects a time that is out of range.
      }
      return this;
    }

    boolean isFull() {
      return recordsLeft <= 0 || bytesLeft <= 0;
    }

    @Override
    public void record(Partition partition, byte[] bytes, int offset, int length) {
      if (!isFull()) {
        sample.records.add(Arrays.copyOfRange(bytes, offset, offset + length));
        sample.partitions.add(partition);
        recordsLeft--;
        bytesLeft -= length;
      }
    }

    @Override
    public void reject(Rejection why, byte[] bytes, int offset, int length) {
      if (!isFull()) {
        sample.broken.add(why);
        recordsLeft--;
      }
    }
  }
}
