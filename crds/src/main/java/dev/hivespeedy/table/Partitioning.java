package dev.hivespeedy.table;

import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;

/** How rows are divided into folders: first by period, then by the dynamic columns. */
public record Partitioning(
    Calendar calendar, List<TimeColumn> time, List<DynamicColumn> dynamic, int maxPartitions) {

  /** The period's value in each time column, unescaped. */
  public List<String> timeValues(Period period) {
    return time.stream()
        .map(
            column ->
                DateTimeFormatter.ofPattern(column.pattern(), Locale.ROOT).format(period.start()))
        .toList();
  }
}
