package dev.hivespeedy.e2e.benchmark;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.hivespeedy.e2e.pipeline.Input;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A table's columns, and how they are found in a record. */
public record Schema(List<Column> columns, List<DynamicColumn> keys) {
  /** A resource for this table, with default settings but for a wait of zero. */
  Site site(Site.Kind kind, Path folder) throws IOException {
    var yaml = JsonNodeFactory.instance;
    ArrayNode data = yaml.arrayNode();
    columns.forEach(column -> spell(data, column.name(), column.type().toString(), column.from()));
    ArrayNode dynamic = yaml.arrayNode();
    keys.forEach(key -> spell(dynamic, key.name(), key.type().toString(), key.from()));
    return new Site(kind, folder, new Input(List.of(), List.of(), "unused"))
        .set("table.columns", data.toString())
        .set("table.partitioning.dynamic", dynamic.toString());
  }

  private static void spell(ArrayNode list, String name, String type, List<String> from) {
    list.addObject().put("name", name).put("type", type).put("from", String.join(".", from));
  }

  /** The data columns, then the keys. */
  List<Column> all() {
    return Stream.concat(
            columns.stream(),
            keys.stream().map(key -> new Column(key.name(), key.type(), key.from(), null)))
        .toList();
  }

  /** Why a peer could not be told to make this table, if so. */
  Optional<String> obstacle() {
    for (Column column : all()) {
      if (column.format() != null) {
        return Optional.of("the column " + column.name() + " has a format");
      }
      if (all().stream().anyMatch(other -> overlap(column, other))) {
        return Optional.of(
            "another column reads the value of " + column.name() + " in another way");
      }
    }
    return Optional.empty();
  }

  private static boolean overlap(Column outer, Column inner) {
    return Collections.indexOfSubList(inner.from(), outer.from()) == 0
        && !(inner.from().equals(outer.from()) && inner.type().equals(outer.type()));
  }

  /** The names and types of a table that reads the records as they are. */
  Map<String, String> raw() {
    return fields(all(), 0);
  }

  private static Map<String, String> fields(List<Column> columns, int depth) {
    Map<String, String> types = new LinkedHashMap<>();
    columns.stream()
        .collect(groupingBy(column -> column.from().get(depth), LinkedHashMap::new, toList()))
        .forEach((name, below) -> types.put(name, type(below, depth + 1)));
    return types;
  }

  private static String type(List<Column> below, int depth) {
    return below.get(0).from().size() == depth
        ? below.get(0).type().toString()
        : fields(below, depth).entrySet().stream()
            .map(field -> field.getKey() + ":" + field.getValue())
            .collect(joining(",", "struct<", ">"));
  }
}
