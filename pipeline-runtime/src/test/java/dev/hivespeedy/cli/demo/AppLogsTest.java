package dev.hivespeedy.cli.demo;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.ColumnCheck;
import dev.hivespeedy.table.Tables;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;

class AppLogsTest {
  private static final LocalDate DAY = LocalDate.of(2021, 5, 29);
  private static final AppLogs LOGS = new AppLogs(7, DAY, 300);

  @Test
  void aFileDependsOnlyOnSeedDayAndNumber() throws IOException {
    byte[] file = file(LOGS, 3, 50);
    assertThat(file(new AppLogs(7, DAY, 300), 3, 50)).isEqualTo(file);
    assertThat(file(LOGS, 4, 50)).isNotEqualTo(file);
    assertThat(file(new AppLogs(8, DAY, 300), 3, 50)).isNotEqualTo(file);
  }

  @Test
  void holdsEveryActionAsSoonAsItCan() throws IOException {
    assertThat(actions(rows(LOGS, 6, 50))).hasSize(300);
  }

  @Test
  void skewsTheActions() throws IOException {
    Map<String, Long> counts = actions(rows(LOGS, 2, 5000));
    assertThat(counts).hasSize(300);
    assertThat(counts.get("action_0")).isBetween(1700L, 2300L);
    assertThat(counts.get("action_299")).isLessThan(20);
  }

  @Test
  void eventsAreUniqueAndInsideTheirDay() throws IOException {
    List<JsonNode> rows = rows(LOGS, 100, 30);
    assertThat(rows)
        .hasSize(3000)
        .extracting(
            row ->
                LocalDate.ofInstant(
                    Instant.ofEpochMilli(row.get("ts").longValue()), ZoneOffset.UTC))
        .containsOnly(DAY);
    rows.addAll(rows(new AppLogs(7, DAY.plusDays(1), 300), 100, 30));
    assertThat(rows).extracting(row -> row.get("event_id").textValue()).doesNotHaveDuplicates();
  }

  @Test
  void rowsAreAbout500Bytes() throws IOException {
    assertThat(LOGS.write(0, 1000, OutputStream.nullOutputStream())).isBetween(450_000L, 550_000L);
  }

  @Test
  void theColumnsMatchTheRowsAndTheirYaml() throws IOException {
    List<JsonNode> rows = rows(LOGS, 1, 20);
    for (Column column : AppLogs.COLUMNS) {
      String pointer = "/" + String.join("/", column.from());
      assertThat(rows).as(pointer).anyMatch(row -> !row.at(pointer).isMissingNode());
    }
    String table =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: actions}
        spec:
          source: {location: "raw/{yyyy-MM-dd}"}
          table:
            location: table
            columns:
        """
            + AppLogs.columnsYaml(6);
    assertThat(
            Tables.parse(table, Path.of("."), ColumnCheck.NONE)
                .withDefaultLayout()
                .encoding()
                .listedColumns()
                .orElseThrow())
        .isEqualTo(AppLogs.COLUMNS);
  }

  private static Map<String, Long> actions(List<JsonNode> rows) {
    return rows.stream()
        .collect(groupingBy(row -> row.get(AppLogs.ACTION).textValue(), counting()));
  }

  private static List<JsonNode> rows(AppLogs logs, int files, int rowsEach) throws IOException {
    ObjectMapper mapper = new ObjectMapper();
    List<JsonNode> rows = new ArrayList<>();
    for (int i = 0; i < files; i++) {
      try (GZIPInputStream json =
          new GZIPInputStream(new ByteArrayInputStream(file(logs, i, rowsEach)))) {
        mapper.readerFor(JsonNode.class).<JsonNode>readValues(json).readAll(rows);
      }
    }
    return rows;
  }

  private static byte[] file(AppLogs logs, int number, int rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    logs.write(number, rows, out);
    return out.toByteArray();
  }
}
