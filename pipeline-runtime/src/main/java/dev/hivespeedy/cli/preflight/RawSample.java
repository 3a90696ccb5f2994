package dev.hivespeedy.cli.preflight;

import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.format.raw.RawFileReader;
import dev.hivespeedy.format.raw.RecordSink;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * The first records of a few raw files.
 *
 * @param recordsByFile the well-formed records, each on one line
 * @param broken the reason for each malformed record
 * @param damage the name and the error of each file that was too damaged to sample
 */
public record RawSample(
    Map<Source, List<byte[]>> recordsByFile, List<Rejection> broken, List<String> damage) {
  private static final int MAX_FILES = 20;
  private static final int MAX_BYTES = 16 << 20;

  private RawSample() {
    this(new LinkedHashMap<>(), new ArrayList<>(), new ArrayList<>());
  }

  public record Source(Store store, StoredFile file) {}

  public List<byte[]> records() {
    return recordsByFile.values().stream().flatMap(List::stream).toList();
  }

  /** Samples files from all over the list, because the logs of different servers differ. */
  public static RawSample of(List<Source> all, int maxRecords) {
    var sample = new RawSample();
    int files = Math.min(all.size(), MAX_FILES);
    for (int i = 0; i < files; i++) {
      Source source = all.get((int) ((long) i * all.size() / files));
      var sink = new FileSink(sample, source, Math.max(1, maxRecords / files), MAX_BYTES / files);
      try (var reader = new RawFileReader(source.store().open(source.file()))) {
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
    private final Source source;
    private int recordsLeft;
    private int bytesLeft;

    FileSink(RawSample sample, Source source, int records, int bytes) {
      this.source = source;
      this.sample = sample;
      this.recordsLeft = records;
      this.bytesLeft = bytes;
    }

    boolean isFull() {
      return recordsLeft <= 0 || bytesLeft <= 0;
    }

    @Override
    public void record(byte[] bytes, int offset, int length) {
      if (!isFull()) {
        sample
            .recordsByFile
            .computeIfAbsent(source, unused -> new ArrayList<>())
            .add(Arrays.copyOfRange(bytes, offset, offset + length));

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
