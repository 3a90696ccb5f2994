package dev.hivespeedy.simulation;

import dev.hivespeedy.table.Rebuild;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * When the user has edited the filter. Filters are numbered from 0, and each edit makes the next.
 */
final class FilterEdits {
  private final List<Instant> times = new ArrayList<>();
  private final Map<String, Integer> byRebuild = new HashMap<>();

  static int droppedColor(int filter) {
    return filter % ItemLogs.COLORS;
  }

  /** Gives the text of the new filter. */
  String edit(Instant now) {
    times.add(now);
    return TransformedTable.where(droppedColor(times.size()));
  }

  void asked(Rebuild rebuild) {
    byRebuild.put(rebuild.name(), times.size());
  }

  int filterAt(Instant time) {
    return (int) times.stream().filter(edit -> !edit.isAfter(time)).count();
  }

  int filterWhenAsked(Rebuild rebuild) {
    return byRebuild.get(rebuild.name());
  }
}
