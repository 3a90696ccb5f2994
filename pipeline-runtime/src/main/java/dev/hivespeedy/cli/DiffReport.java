package dev.hivespeedy.cli;

import dev.hivespeedy.catalog.CatalogField;
import dev.hivespeedy.cli.rows.CellText;
import dev.hivespeedy.cli.rows.Diff;
import dev.hivespeedy.cli.rows.PartitionDiff;
import dev.hivespeedy.cli.rows.PartitionDiff.Count;
import dev.hivespeedy.cli.rows.PartitionDiff.Example;
import dev.hivespeedy.status.DisplayText;
import dev.hivespeedy.table.Period;
import java.io.PrintWriter;
import java.util.Collection;
import java.util.List;
import java.util.function.Function;

/** Prints a {@link Diff} for people to read. */
record DiffReport(Diff diff, Period period, PrintWriter out) {

  void print() {
    List<PartitionDiff> different =
        diff.partitions().stream().filter(each -> !each.isEqual()).toList();
    printColumns();
    for (PartitionDiff each : different) {
      printCounts(each);
      each.examples().forEach(this::printExample);
    }
    String partitions = DisplayText.count(diff.partitions().size(), "partition");
    if (diff.isEqual()) {
      line(
          "%s is the same in both: %s in %s.",
          period, DisplayText.count(total(PartitionDiff::ours), "row"), partitions);
    } else {
      line(
          "%s differs in %s%s of %s. Ours has %s, the old table %s.",
          period,
          diff.ourColumns().equals(diff.oldColumns()) ? "" : "its columns, and in ",
          DisplayText.number(different.size()),
          partitions,
          DisplayText.count(total(PartitionDiff::ours), "row"),
          DisplayText.number(total(PartitionDiff::old)));
    }
  }

  private void printColumns() {
    for (int i = 0; i < diff.columnNames().size(); i++) {
      String ours = column(diff.ourColumns(), i);
      String old = column(diff.oldColumns(), i);
      if (!ours.equals(old)) {
        line("Column %d is %s in ours, and %s in the old table.", i + 1, ours, old);
      }
    }
  }

  private static String column(List<CatalogField> columns, int position) {
    return position < columns.size() ? columns.get(position).toString() : "missing";
  }

  private void printCounts(PartitionDiff each) {
    String path = each.partition().path();
    line(
        "%s: ours has %s; the old table has %s",
        path.isEmpty() ? period : path.substring(0, path.length() - 1),
        rows(each.ours(), each.old()),
        rows(each.old(), each.ours()));
    if (!each.columns().isEmpty()) {
      line(
          "  columns that differ: %s", String.join(", ", pick(diff.columnNames(), each.columns())));
    }
  }

  private static String rows(Count side, Count other) {
    if (!side.exists()) {
      return "no such partition";
    }
    String rows = DisplayText.count(side.rows(), "row");
    return side.unmatched() > 0 && other.exists()
        ? rows + ", " + DisplayText.number(side.unmatched()) + " unmatched"
        : rows;
  }

  private void printExample(Example example) {
    List<String> names = diff.columnNames();
    if (example.old().isEmpty()) {
      line("  only in ours: %s", CellText.object(names, example.ours()));
    } else if (example.ours().isEmpty()) {
      line("  only in old:  %s", CellText.object(names, example.old()));
    } else {
      List<Integer> differences = example.differences();
      line("  in ours:      %s", CellText.object(names, example.ours()));
      line(
          "    but in old: %s",
          CellText.object(pick(names, differences), pick(example.old(), differences)));
    }
  }

  private static List<String> pick(List<String> all, Collection<Integer> positions) {
    return positions.stream().map(all::get).toList();
  }

  private long total(Function<PartitionDiff, Count> side) {
    return diff.partitions().stream().map(side).mapToLong(Count::rows).sum();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private void line(String format, Object... values) {
    out.println(DisplayText.printable(format.formatted(values)));
  }
}
