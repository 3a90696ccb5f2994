package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.cli.init.script.RunTime;
import dev.hivespeedy.table.DataType.Primitive;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The day or the hour whose raw files a job reads, and the folders that hold such files.
 *
 * @param source the {@code source.location}; empty if the script does not show it
 * @param start the time that the script names, or an example
 * @param patterns those of the raw table's partition columns that name a time
 * @param fixed the partition columns that a filter sets to one value, each with that filter
 */
record RawPeriod(
    Optional<String> source,
    Grain grain,
    LocalDateTime start,
    Map<Leaf, String> patterns,
    Map<Leaf, Fixed> fixed) {

  /** A filter such as {@code region = 'eu'}, and its value. */
  record Fixed(Value filter, String text) {
    /** Whether the value can differ from one run of the job to the next. */
    boolean varies() {
      return !filter.variables().isEmpty() || filter.uses(Leaf.Kind.CLOCK);
    }
  }

  /** The values of the time columns in the folder of a time. */
  Map<Leaf, String> valuesAt(LocalDateTime time) {
    Map<Leaf, String> values = new HashMap<>();
    patterns.forEach((leaf, pattern) -> values.put(leaf, RunTime.format(time, pattern)));
    return values;
  }

  /** The SQL for each fixed column that names no time, as it is the same in all periods. */
  Map<Leaf, String> constants() {
    Map<Leaf, String> constants = new HashMap<>();
    fixed.forEach(
        (leaf, value) -> {
          String text = SqlText.string(value.text());
          constants.put(
              leaf,
              leaf.type() == Primitive.STRING ? text : "CAST(" + text + " AS " + leaf.type() + ")");
        });
    constants.keySet().removeAll(patterns.keySet());
    return constants;
  }

  /** The filters that choose the period. */
  List<Value> timeFilters() {
    return patterns.keySet().stream()
        .filter(fixed::containsKey)
        .map(leaf -> Objects.requireNonNull(fixed.get(leaf)).filter())
        .toList();
  }

  /** Whether the job reads all days at once. */
  boolean readsAllDays() {
    return !patterns.isEmpty() && !fixed.containsKey(patterns.keySet().iterator().next());
  }
}
