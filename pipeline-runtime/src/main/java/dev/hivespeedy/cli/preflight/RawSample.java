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
 * @param records well-formed, each on one line
 * @param broken the reason for each that was not
 * @param damage for each file that could not be read that far, its name and why
 */
public record RawSample(
    List<byte[]> records, Set<Partition> partitions, List<Rejection> broken, List<String> damage) {
  private static final int MOST_FILES = 20;
  private static final int MOST_BYTES = 16 << 20;

  private RawSample() {
    this(new ArrayList<>(), new HashSet<>(), new ArrayList<>(), new ArrayList<>());
  }

  /** A raw file in its store. */
  public record Source(Store store, StoredFile file) {}

  /** With no eye on partitions or periods. */
  public static RawSample of(List<Source> all, int mostRecords) {
    return of(all, Routing.by(List.of()), source -> null, mostRecords);
  }

  static RawSample of(List<Source> all, CompletedTable completed, int mostRecords) {
    Table table = completed.table();
    return of(
        all,
        Routing.of(completed.encoding(), table.recordRules()),
        source ->
            new EventTimeRange(
                PeriodFeeds.of(table),
                table.source().layout().periodOf(source.file().key()).orElseThrow()),
        mostRecords);
  }

  /** Takes from files spread over the list, since one server's logs are not like another's. */
  private static RawSample of(
      List<Source> all,
      Routing routing,
      Function<Source, @Nullable EventTimeRange> windows,
      int mostRecords) {

    var sample = new RawSample();
    int files = Math.min(all.size(), MOST_FILES);
    for (int i = 0; i < files; i++) {
      Source source = all.get((int) ((long) i * all.size() / files));
      var sink =
          new Share(
              sample, windows.apply(source), Math.max(1, mostRecords / files), MOST_BYTES / files);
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

  /** What one file may add. */
  private static final class Share implements RecordSink {
    private final RawSample sample;
    private final @Nullable EventTimeRange window;
    private int recordsLeft;
    private int bytesLeft;

    Share(RawSample sample, @Nullable EventTimeRange window, int records, int bytes) {
      this.window = window;
      this.sample = sample;
      this.recordsLeft = records;
      this.bytesLeft = bytes;
    }

    @Override
    public RecordSink at(long wallSeconds) throws UnfitValueException {
      if (window != null) {
        window.indexOf(wallSeconds); // This rejects a time that is out of range.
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
