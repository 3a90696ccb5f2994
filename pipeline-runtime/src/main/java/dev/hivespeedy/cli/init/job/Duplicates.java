package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.cli.init.job.Rows.OnePerKey;
import dev.hivespeedy.cli.init.job.TargetColumns.Filled;
import dev.hivespeedy.cli.init.script.Findings;
import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.Name;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.Transform;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.collections4.ListUtils;
import org.apache.commons.lang3.StringUtils;

/**
 * Decides whether {@code transform.deduplicate} does what a DISTINCT or a row_number() does. It
 * comes last, works within a partition, compares stored values, and keeps any row of a key.
 */
final class Duplicates {
  private final OnePerKey step;
  private final Rows rows;
  private final RawPeriod period;
  private final Findings findings;
  private final List<Value> key;

  /** The canonical texts of what all rows of a key share. */
  private final Set<String> shared = new HashSet<>();

  Duplicates(OnePerKey step, Rows rows, RawPeriod period, Findings findings) {
    this.step = step;
    this.rows = rows;
    this.period = period;
    this.findings = findings;
    this.key = step.key().stream().map(part -> part.with(period.constants())).toList();
    Stream.concat(step.key().stream(), key.stream())
        .forEach(part -> shared.add(SqlText.canonical(part.text())));
    List<Value> earlier = rows.filters().subList(0, step.filtersBefore());
    period.fixed().entrySet().stream()
        .filter(folder -> earlier.contains(folder.getValue().filter()))
        .forEach(folder -> shared.add(canonical(folder.getKey())));
  }

  /**
   * Gives the setting, which is worthless if anything is refused.
   *
   * @param timeColumns how many of the partition columns name the period
   */
  Transform.Deduplication translate(TargetColumns target, int timeColumns) {
    key.forEach(part -> findings.refuse(part.refusals()));
    List<Filled> dynamic = target.partitions().subList(timeColumns, target.partitions().size());
    List<Filled> stored = ListUtils.union(target.data(), dynamic);
    if (rows.explode() != null && !step.isAfterExplode()) {
      findings.refuse(
          step.line(),
          "duplicates are dropped before the explode, but a table drops them last; explode first, and add the item's position to the key");
    }
    rows.filters().stream()
        .skip(step.filtersBefore())
        .filter(filter -> !follows(filter, shared))
        .forEach(
            filter ->
                findings.refuse(
                    filter.line(),
                    "this filter applies after one row of each key is chosen, but a table filters first; move it into the SELECT that has row_number() or DISTINCT"));
    target.partitions().stream()
        .filter(column -> !follows(column.value(), shared))
        .forEach(
            column ->
                findings.refuse(
                    step.line(),
                    "rows of one key can differ in the partition column %s, but a table drops duplicates within a partition; if each partition may keep a row, add its value to the key"
                        .formatted(column.name())));
    if (!stored.stream().allMatch(column -> follows(column.value(), shared))) {
      step.order().stream()
          .filter(order -> order.isBroken() || !follows(order, shared))
          .limit(1)
          .forEach(
              order ->
                  findings.refuse(
                      order.line(),
                      "this ORDER BY chooses which row of a key stays, but a table keeps any of them; if any will do, order by the key, and otherwise choose in a view of the table"));
    }
    List<Filled> columns = keyColumns(stored);
    if (dynamic.stream()
        .anyMatch(
            it -> columns.contains(it) && Types.isText(it.type()) && !it.value().isConstant())) {
      findings.note(
          "NULL and '' are one partition, so two rows that differ only in that way count as duplicates.");
    }
    return new Transform.Deduplication(columns.stream().map(Filled::name).toList(), true);
  }

  private List<Filled> keyColumns(List<Filled> stored) {
    Set<String> parts =
        key.stream().map(part -> SqlText.canonical(part.text())).collect(Collectors.toSet());
    List<Filled> columns =
        stored.stream()
            .filter(
                column ->
                    column.keepsValuesApart()
                        && !column.value().isConstant()
                        && parts.contains(SqlText.canonical(column.value().text())))
            .toList();
    Set<String> known = new HashSet<>();
    columns.forEach(column -> known.add(SqlText.canonical(column.value().text())));
    period
        .patterns()
        .forEach(
            (folder, pattern) -> {
              if (period.grain() == Grain.HOUR || !pattern.contains("H")) {
                known.add(canonical(folder));
              }
            });
    List<Value> missing = key.stream().filter(part -> !follows(part, known)).toList();
    for (Value part : missing) {
      findings.refuse(
          part.line(),
          "duplicates are told apart by %s, but a table compares only what it stores; give it a column of its own type, or CAST it to its column's type in the key"
              .formatted(StringUtils.abbreviate(part.text(), 60)));
    }
    if (columns.isEmpty() && missing.isEmpty() && key.stream().noneMatch(Value::isBroken)) {
      findings.refuse(
          step.line(),
          "this keeps one row of a whole period, which a table cannot; add a column to the key");
    }
    return columns;
  }

  /** Whether a value is computed from nothing but these expressions and constants. */
  private static boolean follows(Value value, Set<String> known) {
    return value.isBroken() || follows(value, value.syntax(), known);
  }

  private static boolean follows(Value value, Expression part, Set<String> known) {
    if (known.contains(SqlText.canonical(part.span().in(value.text())))) {
      return true;
    }
    return part instanceof Name
        ? value.leafAt(part).filter(leaf -> leaf.kind() == Leaf.Kind.CLOCK).isPresent()
        : part.children().stream().allMatch(child -> follows(value, child, known));
  }

  private static String canonical(Leaf leaf) {
    return SqlText.canonical(Value.of(leaf).text());
  }
}
