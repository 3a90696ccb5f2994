package dev.hivespeedy.e2e.pipeline;

import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table on local folders whose resource and raw files a test writes as text. */
final class LocalTable {
  private final Path folder;

  LocalTable(Path folder) {
    this.folder = folder;
  }

  /**
   * The fields of {@code spec.table}, and then lines below {@code spec}. It starts on 2021-05-01.
   */
  LocalTable describe(String table, String... spec) throws IOException {
    Files.writeString(
        file(),
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: events}
        spec:
          source: {location: "raw/dt={yyyy-MM-dd}/"}
          startFrom: "2021-05-01"
          table: {location: table, %s}
        """
                .formatted(table.replace('\n', ' '))
            + String.join("\n", spec).indent(2));
    return this;
  }

  Path file() {
    return folder.resolve("table.yaml");
  }

  /** Writes a raw file of a day in May 2021. Single quotes stand for double ones. */
  Path upload(int day, String name, String text) throws IOException {
    Path raw = Files.createDirectories(folder.resolve("raw/dt=" + period(day)));
    return settle(Files.writeString(raw.resolve(name), text.replace('\'', '"')));
  }

  /**
   * Dates a raw file back, so that the pipeline need not wait to see whether it is still written.
   */
  static Path settle(Path file) {
    try {
      return Files.setLastModifiedTime(file, FileTime.from(Instant.now().minusSeconds(60)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  Speedy.Result run() throws IOException, InterruptedException {
    return Speedy.run("run", "--once", "-f", file());
  }

  Speedy.Result onDay(String command, int day) throws IOException, InterruptedException {
    return Speedy.run(command, "-f", file(), "--period", period(day));
  }

  PeriodStatus status(int day) throws IOException {
    Table table = ResourceText.read(file()).settled().table();
    return Overview.readAll(table, PipelineStores.of(table))
        .status(Instant.now())
        .periods()
        .stream()
        .filter(status -> status.period().equals(period(day)))
        .findAny()
        .orElseThrow();
  }

  /** By the format's own reader, each as its dynamic folders and the cells that are not NULL. */
  List<String> rows(int day) throws IOException {
    Encoding encoding =
        ResourceText.read(file()).settled().table().encoding().withListedColumns().orElseThrow();
    Path root = folder.resolve("table/dt=" + period(day));
    List<String> rows = new ArrayList<>();
    try (Stream<Path> files = Files.walk(root)) {
      for (Path file :
          files.filter(it -> it.getFileName().toString().startsWith("speedy-")).toList()) {
        String partition = root.relativize(file.getParent()).toString();
        Formats.forReading(encoding)
            .read(
                file,
                Long.MAX_VALUE,
                cells -> rows.add((partition + " " + show(cells, encoding)).strip()));
      }
    }
    return rows;
  }

  private static String show(List<Object> cells, Encoding encoding) {
    return IntStream.range(0, cells.size())
        .filter(i -> cells.get(i) != null)
        .mapToObj(i -> encoding.columns().get(i).name() + "=" + cells.get(i))
        .collect(Collectors.joining(" "));
  }

  private static String period(int day) {
    return LocalDate.of(2021, 5, day).toString();
  }
}
