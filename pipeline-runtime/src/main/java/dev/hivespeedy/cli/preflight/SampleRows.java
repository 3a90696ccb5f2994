package dev.hivespeedy.cli.preflight;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.format.row.EventTimeRange;
import dev.hivespeedy.format.row.RowPlan;
import dev.hivespeedy.format.row.RowReader;
import dev.hivespeedy.format.row.RowSink;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.udf.HiveFunctions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the ingest job would make of a sample. */
final class SampleRows implements RowSink {
  final List<byte[]> staged = new ArrayList<>();
  final Set<Partition> partitions = new HashSet<>();
  final List<Rejection> rejects = new ArrayList<>();
  long filtered;
  private @Nullable EventTimeRange timeRange;

  SampleRows(RawSample sample, Table table, Encoding encoding) throws IOException {
    RowPlan.Compiled plan =
        RowPlan.of(encoding, table.recordRules()).compile(HiveFunctions.ofThisProcess());
    rejects.addAll(sample.broken());
    for (var file : sample.recordsByFile().entrySet()) {
      Period folder = table.source().layout().periodOf(file.getKey().file().key()).orElseThrow();
      timeRange = new EventTimeRange(PeriodFeeds.of(table), folder);
      var lines = new ByteArrayOutputStream();
      for (byte[] record : file.getValue()) {
        lines.write(record);
        lines.write('\n');
      }
      try (var reader = new RowReader(new ByteArrayInputStream(lines.toByteArray()), plan)) {
        reader.readAll(this);
      } catch (DamagedFileException e) {
        throw new IllegalStateException("A sample has only well-formed records", e);
      }
    }
  }

  @Override
  public RowSink at(long wallSeconds) throws UnfitValueException {
    Objects.requireNonNull(timeRange).indexOf(wallSeconds); // This rejects a time out of range.
    return this;
  }

  @Override
  public void row(Partition partition, byte[] bytes, int offset, int length) {
    staged.add(Arrays.copyOfRange(bytes, offset, offset + length));
    partitions.add(partition);
  }

  @Override
  public void reject(Rejection why) {
    rejects.add(why);
  }

  @Override
  public void filtered() {
    filtered++;
  }
}
