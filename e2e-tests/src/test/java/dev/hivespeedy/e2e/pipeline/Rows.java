package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.hive.common.FileUtils;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;

/** Compares a table, as Hive's reader finds it, with its input, as Jackson reads it. */
final class Rows {
  static final long WHOLE = Long.MAX_VALUE;

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Cells are equal only if their classes are too. */
  private record Row(String partition, List<Object> cells) {}

  /** How often each row is expected. */
  private final Map<Row, Integer> expected = new HashMap<>();

  Rows(Input... inputs) throws IOException {
    for (Input input : inputs) {
      for (byte[] file : input.files()) {
        for (String line : Input.lines(file)) {
          JsonNode record = JSON.readTree(line);
          List<Object> cells = new ArrayList<>();
          input.columns().forEach(column -> cells.add(cell(record, column)));
          String partition = record.get(input.partitionColumn()).asText();
          expected.merge(new Row(partition, cells), 1, Integer::sum);
        }
      }
    }
  }

  /** Every row is there as often as in the input, with every cell equal, in its partition. */
  void assertIn(Site site, long splitBytes) throws IOException {
    Map<Row, Integer> left = new HashMap<>(expected);
    TableFormat format =
        Formats.forReading(site.table().encoding().withListedColumns().orElseThrow());
    Path copy = Files.createTempFile("rows", null);
    try {
      for (StoredFile file : site.tableFiles()) {
        String folder = file.key().split("/")[1];
        String partition = FileUtils.unescapePathName(folder.substring(folder.indexOf('=') + 1));
        Files.write(copy, site.storage().table().get(file.key()).orElseThrow());
        format.read(
            copy,
            splitBytes,
            cells -> {
              var row = new Row(partition, cells);
              if (left.merge(row, -1, Integer::sum) < 0) {
                throw new AssertionError(file.key() + " has a wrong or doubled row: " + row);
              }
            });
      }
    } finally {
      Files.delete(copy);
    }
    assertThat(left.values().stream().mapToLong(n -> n).sum()).as("lost rows").isZero();
  }

  /** The same for an Iceberg table, by Iceberg's own reader. */
  void assertIn(org.apache.iceberg.Table table, Input input) throws IOException {
    Map<Row, Integer> found = new HashMap<>();
    try (var records = IcebergGenerics.read(table).build()) {
      for (Record record : records) {
        List<Object> cells =
            input.columns().stream().map(column -> record.getField(column.name())).toList();
        found.merge(
            new Row((String) record.getField(input.partitionColumn()), cells), 1, Integer::sum);
      }
    }
    assertThat(found.equals(expected))
        .as("%d different rows, of %d", found.size(), expected.size())
        .isTrue();
  }

  private static Object cell(JsonNode record, Column column) {
    JsonNode node = record;
    for (String key : column.from()) {
      node = node.has(key) ? node.get(key) : inAnotherCase(node, key);
    }
    if (node.isNull()) {
      return null;
    }
    return switch (column.type().toString()) {
      case "string" -> node.textValue();
      case "boolean" -> node.booleanValue();
      case "int" -> node.intValue();
      case "bigint" -> node.longValue();
      case "double" -> node.doubleValue();
      case "map<string,string>" -> JSON.convertValue(node, Map.class);
      case "timestamp" ->
          LocalDateTime.ofInstant(
              node.isNumber()
                  ? Instant.ofEpochMilli(node.longValue())
                  : Instant.parse(node.asText()),
              ZoneOffset.UTC);
      default -> throw new IllegalArgumentException(column.toString());
    };
  }

  private static JsonNode inAnotherCase(JsonNode object, String key) {
    return object.properties().stream()
        .filter(field -> field.getKey().equalsIgnoreCase(key))
        .map(Map.Entry::getValue)
        .findFirst()
        .orElse(JSON.nullNode());
  }
}
