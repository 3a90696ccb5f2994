package dev.hivespeedy.simulation;

import static dev.hivespeedy.simulation.TransformStep.DEDUPLICATE;
import static dev.hivespeedy.simulation.TransformStep.FILTER;

import dev.hivespeedy.simulation.ItemLogs.Damage;
import dev.hivespeedy.simulation.ItemLogs.Flaw;
import dev.hivespeedy.simulation.ItemLogs.Item;
import dev.hivespeedy.simulation.ItemLogs.RawRecord;
import dev.hivespeedy.simulation.RawLogs.Row;
import dev.hivespeedy.table.Period;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What a {@link TransformedTable} must make of some records in one period, in plain Java. */
final class ExpectedRows {
  private final Variant variant;
  private final Period period;
  private final int droppedColor;

  /**
   * The rows that passed every step, by their partition and key, or by the row if it has no key.
   */
  private final Map<String, List<Row>> twins = new LinkedHashMap<>();

  private int records;
  private int expanded;
  private int rejected;
  private int filtered;

  ExpectedRows(Variant variant, Period period, int droppedColor) {
    this.variant = variant;
    this.period = period;
    this.droppedColor = droppedColor;
  }

  /** What has no time of its own belongs to the period of its file's folder. */
  void add(RawRecord record, boolean inOwnFolder) {
    List<Item> items =
        record.items().stream()
            .filter(item -> item.time() == null ? inOwnFolder : isInPeriod(item))
            .toList();
    if (!items.isEmpty()) {
      records++;
      expanded += items.size() - 1;
      items.forEach(item -> add(item, record.damage()));
    } else if (record.items().isEmpty() && inOwnFolder) {
      records++;
      filtered += record.damage() == Damage.NONE ? 1 : 0;
      rejected += record.damage() == Damage.NONE ? 0 : 1;
    }
  }

  private boolean isInPeriod(Item item) {
    return !item.time().isBefore(period.start()) && item.time().isBefore(period.end());
  }

  private void add(Item item, Damage damage) {
    if (variant.has(FILTER) && (item.color() == null || item.color() == droppedColor)) {
      filtered++;
    } else if (item.flaw() != Flaw.NONE || damage != Damage.NONE) {
      rejected++;
    } else {
      twins.computeIfAbsent(identity(variant, item), unused -> new ArrayList<>()).add(item.row());
    }
  }

  /** Of all items that have the same identity, a period holds one. */
  static String identity(Variant variant, Item item) {
    return variant.has(DEDUPLICATE) && item.id() != null
        ? "a" + item.row().action() + "/" + item.id()
        : item.row().toString();
  }

  /** The period must hold just one row of each of these lists, and no other row. */
  Collection<List<Row>> choices() {
    return twins.values();
  }

  Counts counts() {
    int duplicates = twins.values().stream().mapToInt(rows -> rows.size() - 1).sum();
    return new Counts(records, expanded, twins.size(), rejected, filtered, duplicates);
  }
}
