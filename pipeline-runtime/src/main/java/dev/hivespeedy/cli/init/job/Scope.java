package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.table.MessageText;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The columns that a SELECT can name: those of its source, and those of its lateral views. */
final class Scope {
  /** A column's name is in lower case, and empty if it has none. */
  record Named(String name, Value value) {}

  private final Map<String, List<Named>> byTable = new LinkedHashMap<>();
  private final Map<String, List<Value>> byName = new HashMap<>();
  private boolean isComplete = true;

  void add(String table, Named column) {
    byTable.computeIfAbsent(table, unused -> new ArrayList<>()).add(column);
    Stream.of(column.name(), table + "." + column.name())
        .forEach(
            name -> byName.computeIfAbsent(name, unused -> new ArrayList<>()).add(column.value()));
  }

  /** Says that there are more columns, of a table or a lateral view that has been refused. */
  void markIncomplete() {
    isComplete = false;
  }

  boolean isComplete() {
    return isComplete;
  }

  /** Takes a name in lower case, which may begin with a table's name and a dot. */
  boolean has(String name) {
    return byName.containsKey(name);
  }

  Value get(String name, int line) {
    List<Value> found = byName.getOrDefault(name, List.of());
    if (found.size() == 1) {
      return found.get(0).at(line);
    }
    if (found.size() > 1) {
      return Value.refused(
          line, "two columns are named " + name + "; put the table's name before it");
    }
    if (!isComplete) {
      return Value.unknown(line);
    }
    if (name.contains("__")) {
      return Value.refused(line, name + " is no value of the record; remove it");
    }
    String remedy =
        MessageText.nearest(name, byName.keySet())
            .map(meant -> "did you mean " + meant + "?")
            .orElse("check the raw table's CREATE TABLE");
    return Value.refused(line, "there is no column " + name + "; " + remedy);
  }

  List<Named> all() {
    return byTable.values().stream().flatMap(List::stream).toList();
  }

  List<Named> of(String table) {
    return byTable.getOrDefault(table, List.of());
  }
}
