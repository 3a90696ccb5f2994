package dev.hivespeedy.cli.preflight;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.FileFormat;
import dev.hivespeedy.api.Serde;
import dev.hivespeedy.cli.preflight.PreflightReport.Level;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.HiveTypes;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.chunk.ChunkEncoder;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.format.value.HiddenRecords;
import dev.hivespeedy.format.value.Rejection;
import dev.hivespeedy.status.DisplayText;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.zone.ZoneRules;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Writes a sample as the pipeline would, and reads it back with its format's reader. */
record SampleCheck(Table table, Encoding encoding, RawSample sample, PreflightReport report) {
  private static final int REASONS_SHOWN = 5;

  void run() throws IOException {
    Level ifDamaged =
        table.badData().damagedFile() == DamagedFilePolicy.HOLD ? Level.FAIL : Level.WARN;
    sample.damage().forEach(damage -> report.add(ifDamaged, "sample: cannot read " + damage));
    var made = new SampleRows(sample, table, encoding);
    List<Rejection> rejects = new ArrayList<>(made.rejects);
    Set<Integer> filled = roundTrip(made.staged, rejects);
    int records = sample.records().size() + sample.broken().size();
    int judged = made.staged.size() + made.rejects.size();
    int rows = judged - rejects.size();
    report.add(
        judged == 0 ? Level.WARN : levelOf(rejects, judged),
        "sample: %s make %s in %s, and %s%s"
            .formatted(
                DisplayText.count(records, "record"),
                DisplayText.count(rows, "row"),
                DisplayText.count(made.partitions.size(), "partition"),
                DisplayText.count(rejects.size(), "reject"),
                made.filtered == 0
                    ? ""
                    : "; the transform drops " + DisplayText.count(made.filtered, "row")));
    reportReasons(rejects);
    if (rows > 0) {
      reportEmptyColumns(filled, made.partitions);
    }
    reportSkippedHours();
    if (made.partitions.size() > table.partitioning().maxPartitions()) {
      report.add(
          Level.FAIL, "sample: there are more partitions than table.partitioning.maxPartitions");
    }
  }

  /** Warns about daylight saving gaps, which a sample would reveal on only one day of the year. */
  private void reportSkippedHours() {
    ZoneRules readers = encoding.timestampZone().getRules();
    boolean storesInstants =
        encoding.int96Zone() != null
            || (encoding.format() == FileFormat.RCFILE
                && encoding.serde() == Serde.LAZY_BINARY_COLUMNAR);
    if (storesInstants
        && encoding.columns().stream().anyMatch(HiveTypes::hasTimestamp)
        && !readers.getTransitionRules().isEmpty()
        && !readers.equals(encoding.timeZone().getRules())) {
      report.add(
          Level.WARN,
          "sample: the clocks of timestampZone %s skip an hour each year, and times of %s in that hour will be rejects. If readers expect their own clocks, set partitioning.timeZone to that zone."
              .formatted(encoding.timestampZone(), encoding.timeZone()));
    }
  }

  private Level levelOf(List<Rejection> rejects, int records) {
    if (rejects.isEmpty()) {
      return Level.OK;
    }
    long recordBytes =
        (long) sample.records().stream().mapToInt(record -> record.length).average().orElse(0);
    long hidden =
        rejects.stream()
            .map(Rejection::hidden)
            .reduce(HiddenRecords.NONE, HiddenRecords::plus)
            .estimate(recordBytes);
    return table.badData().isExceededBy(rejects.size() + hidden, records + hidden)
        ? Level.FAIL
        : Level.WARN;
  }

  /** Writes and rereads the sample. Returns the positions of the columns that have any value. */
  private Set<Integer> roundTrip(List<byte[]> staged, List<Rejection> rejects) throws IOException {
    TableFormat format = Formats.forBuild(encoding, UUID.randomUUID());
    Path file = Files.createTempFile("speedy-preflight", format.extension());

    try (ChunkEncoder encoder = format.newEncoder(Long.MAX_VALUE)) {
      for (byte[] line : staged) {
        encoder.add(line, 0, line.length, (recordNumber, why) -> rejects.add(why));
      }
      ChunkEncoder.Encoded chunk = encoder.finish();
      if (chunk.rows() == 0) {
        return Set.of();
      }
      try (FileChannel out = FileChannel.open(file, StandardOpenOption.WRITE)) {
        byte[] footer = format.footer(List.of(chunk.index()));
        out.write(
            new ByteBuffer[] {
              ByteBuffer.wrap(format.header()), chunk.rowGroups(), ByteBuffer.wrap(footer)
            });
      }

      Set<Integer> filled = new HashSet<>();
      format.read(
          file,
          Long.MAX_VALUE,
          row ->
              IntStream.range(0, row.size()).filter(i -> row.get(i) != null).forEach(filled::add));
      return filled;
    } finally {
      Files.deleteIfExists(file);
    }
  }

  private void reportReasons(List<Rejection> rejects) {
    rejects.stream()
        .collect(Collectors.groupingBy(Rejection::reason, TreeMap::new, Collectors.counting()))
        .entrySet()
        .stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(REASONS_SHOWN)
        .forEach(
            reason ->
                report.add(
                    Level.WARN,
                    "sample: %s for %s"
                        .formatted(
                            DisplayText.count(reason.getValue(), "reject"), reason.getKey())));
  }

  /** Warns about columns without any value, because a wrong {@code from} causes no rejects. */
  private void reportEmptyColumns(Set<Integer> filled, Set<Partition> partitions) {
    List<Column> columns = encoding.columns();
    List<DynamicColumn> dynamic = table.partitioning().dynamic();
    List<String> empty =
        Stream.concat(
                IntStream.range(0, columns.size())
                    .filter(i -> !filled.contains(i) && !columns.get(i).isRetired())
                    .mapToObj(i -> columns.get(i).name()),
                IntStream.range(0, dynamic.size())
                    .filter(
                        i ->
                            partitions.stream()
                                .allMatch(each -> HivePaths.values(each).get(i) == null))
                    .mapToObj(i -> dynamic.get(i).name()))
            .toList();
    if (!empty.isEmpty()) {
      report.add(
          Level.WARN,
          "sample: no record has a value for %s. If its key has another name or is nested, set the column's from."
              .formatted(String.join(", ", empty)));
    }
  }
}
