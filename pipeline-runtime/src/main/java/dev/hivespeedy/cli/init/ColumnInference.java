package dev.hivespeedy.cli.init;

import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.hivespeedy.api.TableSpec;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.Partitioning;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * The columns inferred from sample records.
 *
 * @param leftOut the keys that no column can read, or that exceed the limit on columns
 */
record ColumnInference(List<Column> columns, List<String> leftOut) {
  private static final ObjectMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  /** Infers a column for each key, except keys that a dynamic partition column reads. */
  static ColumnInference of(List<byte[]> records, Partitioning partitioning, EpochTimes epochs) {
    List<JsonNode> objects = records.stream().flatMap(record -> parse(record).stream()).toList();
    SampleKeys.nestFlatKeys(objects);
    Map<String, List<JsonNode>> fields = SampleKeys.byKey(objects);
    Set<String> partitionKeys = new HashSet<>();
    for (DynamicColumn column : partitioning.dynamic()) {
      String path = String.join(".", column.from());
      fields.keySet().stream()
          .filter(key -> fields.containsKey(path) ? key.equals(path) : key.equalsIgnoreCase(path))
          .forEach(partitionKeys::add);
    }
    Set<String> taken = new HashSet<>(partitioning.names());
    List<Column> columns = new ArrayList<>();
    List<String> leftOut = new ArrayList<>();
    fields.forEach(
        (key, values) -> {
          if (key.contains("\"") || columns.size() == TableSpec.MOST_COLUMNS) {
            leftOut.add(key);
          } else if (!partitionKeys.contains(key)) {
            TypeInference.Inferred found = TypeInference.of(key, values, epochs);
            columns.add(new Column(name(key, taken), found.type(), List.of(key), found.format()));
          }
        });
    return new ColumnInference(columns, leftOut);
  }

  /** Derives a valid, unused Hive column name from the key, and adds it to {@code taken}. */
  static String name(String key, Set<String> taken) {
    String plain =
        StringUtils.strip(key.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9_]+", "_"), "_");
    String stem = plain.isEmpty() ? "field" : StringUtils.left(plain, 100);
    String name = stem;
    for (int number = 2; !taken.add(name); number++) {
      name = stem + "_" + number;
    }
    return name;
  }

  /** Returns empty for the rare record that only the pipeline's own parser accepts. */
  private static Optional<JsonNode> parse(byte[] record) {
    try {
      return Optional.of(JSON.readTree(record));
    } catch (IOException | NumberFormatException e) {
      return Optional.empty();
    }
  }
}
