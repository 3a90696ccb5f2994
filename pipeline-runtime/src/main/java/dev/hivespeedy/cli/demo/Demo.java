package dev.hivespeedy.cli.demo;

import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.table.Period;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;

/** A folder with one day of {@link AppLogs} over 300 actions, and a resource that reads them. */
public record Demo(Path folder, LocalDate day) {
  /** The table's filter. */
  public static final String WHERE = "app_version NOT LIKE '%-test'";

  /** The expression of the table's computed column, {@code engagement}. */
  public static final String ENGAGEMENT =
      "CASE WHEN duration_ms >= 10000 THEN 'long' ELSE 'short' END";

  private static final int ACTIONS = 300;
  private static final int TEST_RECORDS = 500;

  public Path resource() {
    return folder.resolve("table.yaml");
  }

  public Path rawFolder() {
    return folder.resolve("raw").resolve("dt=" + day);
  }

  public Period period() {
    return Period.parse(day.toString());
  }

  /** Writes the resource and the raw files, and returns their uncompressed size in bytes. */
  public long write(int files, int rowsPerFile) throws IOException {
    Files.createDirectories(rawFolder());
    Files.writeString(resource(), yaml());
    var logs = new AppLogs(1, day, ACTIONS);
    return Parallel.CORES
        .map(IntStream.range(0, files).boxed().toList(), file -> write(logs, file, rowsPerFile))
        .stream()
        .mapToLong(Long::longValue)
        .sum();
  }

  /** Writes one record that is cut off, and one with a value that does not fit its column. */
  public void writeBadRecords() throws IOException {
    Files.writeString(
        rawFolder().resolve("old-app.json"),
        """
        {"event_id":"1","action":"action_0","user_
        {"event_id":"2","action":"action_0","user_id":"guest","app_version":"4.0.0"}
        """);
  }

  /** Writes the records of a test device, which the filter drops. */
  public void writeTestRecords() throws IOException {
    String record = "{\"action\":\"action_0\",\"user_id\":1,\"app_version\":\"6.0.0-test\"}\n";
    Files.writeString(rawFolder().resolve("test-device.json"), record.repeat(TEST_RECORDS));
  }

  private long write(AppLogs logs, int file, int rows) {
    Path path = rawFolder().resolve("app-" + file + ".json.gz");
    return Uncheck.get(() -> logs.write(file, rows, Files.newOutputStream(path)));
  }

  private String yaml() {
    return """
    apiVersion: hivespeedy.dev/v1alpha1
    kind: HiveSpeedyTable
    metadata:
      name: actions
    spec:
      source:
        location: raw/dt={yyyy-MM-dd}/
      startFrom: "%s"
      lateFiles:
        wait: 0s
      transform:
        where: "%s"
      table:
        location: table
        compression: Snappy
        partitioning:
          dynamic:
            - {name: %s}
        columns:
    """
            .formatted(day, WHERE, AppLogs.ACTION)
        + AppLogs.columnsYaml(6)
        + "      - {name: engagement, type: string, expr: \"%s\"}\n".formatted(ENGAGEMENT);
  }
}
