package dev.hivespeedy.cli.sample;

import dev.hivespeedy.cli.sample.RawSample.RawRecord;
import dev.hivespeedy.cli.sample.RawSample.SampledFile;
import dev.hivespeedy.cli.sample.SampleOutcome.Duplicate;
import dev.hivespeedy.cli.sample.SampleOutcome.Filtered;
import dev.hivespeedy.cli.sample.SampleOutcome.Rejected;
import dev.hivespeedy.cli.sample.SampleOutcome.Result;
import dev.hivespeedy.cli.sample.SampleOutcome.Row;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.raw.DamagedFileException;
import dev.hivespeedy.format.row.EventTimeRange;
import dev.hivespeedy.format.row.KeyUsage;
import dev.hivespeedy.format.row.RowPlan;
import dev.hivespeedy.format.row.RowReader;
import dev.hivespeedy.format.row.RowSink;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.table.CompletedTable;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodCalendar;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.udf.HiveFunctions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/**
 * Takes a sample through the steps of both jobs, without Flink. Its rows are encoded as one chunk,
 * and read back with the reader of the table's format.
 */
public final class SampleRun {
  /** The rest of a sample is left out once {@code explode} has made this much of it. */
  private static final int MAX_STAGED_BYTES = 64 << 20;

  private static final int MAX_OUTCOMES = 1_000_000;

  private final Table table;
  private final RowPlan.Compiled plan;
  private final ChunkEncoder encoder;
  private final SampleDuplicates duplicates;
  private final List<SampleOutcome> outcomes = new ArrayList<>();

  /** Is null until a file has had a record that matches. */
  private @Nullable List<String> absentNames;

  private long records;
  private long stagedBytes;
  private long stagedOutcomes;
  private int encodedRows;

  private SampleRun(CompletedTable complete, TableFormat format, ChunkEncoder encoder) {
    table = complete.table();
    plan =
        RowPlan.of(complete.encoding(), table.recordRules()).compile(HiveFunctions::ofThisProcess);
    duplicates = new SampleDuplicates(complete, format);
    this.encoder = encoder;
  }

  public static SampleResult run(RawSample sample, CompletedTable complete) throws IOException {
    TableFormat format = Formats.forBuild(complete.encoding(), UUID.randomUUID());
    try (ChunkEncoder encoder = format.newEncoder(Long.MAX_VALUE)) {
      var run = new SampleRun(complete, format, encoder);
      sample.files().forEach(run::read);
      return new SampleResult(
          run.records,
          run.outcomes,
          readBack(format, encoder.finish()),
          Objects.requireNonNullElse(run.absentNames, List.of()));
    }
  }

  private void read(SampledFile file) {
    var made = new FileOutcomes(file);
    var lines = new ByteArrayOutputStream();
    for (RawRecord record : made.wellFormed) {
      lines.writeBytes(record.text());
      lines.write('\n');
    }
    try (var reader = new RowReader(new ByteArrayInputStream(lines.toByteArray()), plan)) {
      boolean more = true;
      while (more && stagedBytes < MAX_STAGED_BYTES && stagedOutcomes < MAX_OUTCOMES) {
        more = reader.read(made.new PeriodSink(made.folder));
      }
      noteAbsentNames(reader.keys());
    } catch (DamagedFileException e) {
      throw new IllegalStateException("A sample's well-formed records cannot be damaged", e);
    }
    outcomes.addAll(made.withMalformedRecords());
  }

  private void noteAbsentNames(KeyUsage keys) {
    if (keys.meanRecordBytes() > 0) {
      List<String> inFile = keys.absentNames();
      absentNames = absentNames == null ? inFile : ListUtils.retainAll(absentNames, inFile);
    }
  }

  private Result encode(
      @Nullable Period period, Partition partition, byte[] bytes, int offset, int length) {
    stagedBytes += length;
    List<Rejection> rejects = new ArrayList<>();
    encoder.add(bytes, offset, length, (recordNumber, why) -> rejects.add(why));
    if (!rejects.isEmpty()) {
      return new Rejected(rejects.get(0));
    }
    var row = new Row(period, partition, encodedRows++);
    return duplicates.add(row, bytes, offset) ? row : new Duplicate(row);
  }

  private static List<List<@Nullable Object>> readBack(
      TableFormat format, ChunkEncoder.Encoded chunk) throws IOException {
    List<List<@Nullable Object>> rows = new ArrayList<>();
    if (chunk.rows() == 0) {
      return rows;
    }
    Path file = Files.createTempFile("speedy-sample", format.extension());
    try {
      try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
        byte[] footer = format.footer(List.of(chunk.index()));
        out.write(
            new ByteBuffer[] {
              ByteBuffer.wrap(format.header()), chunk.rowGroups(), ByteBuffer.wrap(footer)
            });
      }
      format.read(file, Long.MAX_VALUE, rows::add);
      return rows;
    } finally {
      Files.deleteIfExists(file);
    }
  }

  /** Collects the outcomes of one file's records. */
  private final class FileOutcomes {
    final List<RawRecord> wellFormed;
    final @Nullable Period folder;
    private final SampledFile file;
    private final String url;
    private final @Nullable EventTimeRange timeRange;
    private final List<SampleOutcome> made = new ArrayList<>();
    private int current;

    FileOutcomes(SampledFile file) {
      this.file = file;
      url = file.source().url();
      wellFormed = file.records().stream().filter(record -> record.malformed() == null).toList();
      folder = file.source().periodIn(table.source().layout()).orElse(null);
      timeRange = folder == null ? null : new EventTimeRange(PeriodFeeds.of(table), folder);
    }

    List<SampleOutcome> withMalformedRecords() {
      for (RawRecord record : file.records()) {
        Rejection why = record.malformed();
        if (why != null) {
          records++;
          made.add(new SampleOutcome(url, record, new Rejected(why)));
        }
      }
      made.sort(Comparator.comparingLong(outcome -> outcome.record().number()));
      return made;
    }

    private void add(Result result) {
      stagedOutcomes++;
      made.add(new SampleOutcome(url, wellFormed.get(current), result));
    }

    /** A file outside the source has no folder to limit its times, so any time is taken. */
    private Period periodAt(long wallSeconds) throws UnfitValueException {
      if (timeRange != null) {
        return timeRange.periods().get(timeRange.indexOf(wallSeconds));
      }
      PeriodCalendar calendar = table.partitioning().calendar();
      LocalDateTime time = LocalDateTime.ofEpochSecond(wallSeconds, 0, ZoneOffset.UTC);
      return calendar.periodAt(time.atZone(calendar.zone()).toInstant());
    }

    private final class PeriodSink implements RowSink {
      private final @Nullable Period period;

      PeriodSink(@Nullable Period period) {
        this.period = period;
      }

      @Override
      public void beginRecord(long number, byte[] bytes, int offset, int length) {
        records++;
        current = Math.toIntExact(number - 1);
      }

      @Override
      public RowSink at(long wallSeconds) throws UnfitValueException {
        return new PeriodSink(periodAt(wallSeconds));
      }

      @Override
      public void row(Partition partition, byte[] bytes, int offset, int length) {
        add(encode(period, partition, bytes, offset, length));
      }

      @Override
      public void reject(Rejection why) {
        add(new Rejected(why));
      }

      @Override
      public void filtered() {
        add(new Filtered());
      }
    }
  }
}
