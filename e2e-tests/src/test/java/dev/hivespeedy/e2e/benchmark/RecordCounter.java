package dev.hivespeedy.e2e.benchmark;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.format.raw.RawFileReader;
import dev.hivespeedy.format.raw.RecordSink;
import dev.hivespeedy.format.raw.Routing;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.table.DynamicColumn;
import java.io.InputStream;
import java.util.List;

/** Reads raw files as the ingest job does, and only counts. */
final class RecordCounter implements RecordSink {
  private long records;

  void count(InputStream file, List<DynamicColumn> keys) throws DamagedFileException {
    try (var reader = new RawFileReader(file, Routing.by(keys))) {
      boolean more = true;
      while (more) {
        more = reader.read(this);
      }
    }
  }

  long records() {
    return records;
  }

  @Override
  public void record(Partition partition, byte[] bytes, int offset, int length) {
    records++;
  }

  @Override
  public void reject(Rejection why, byte[] bytes, int offset, int length) {
    records++;
  }
}
