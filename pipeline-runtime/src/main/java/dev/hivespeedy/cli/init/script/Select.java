package dev.hivespeedy.cli.init.script;

import dev.hivespeedy.sql.syntax.Expression;
import dev.hivespeedy.sql.syntax.Expression.FunctionCall;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A SELECT from one table or sub-select. A name from a WITH clause has become its sub-select.
 *
 * @param at its offset in the statement
 * @param alias the name by which it calls its source
 * @param hasJoin whether it reads more tables, whose columns are then unknown. That is refused
 */
public record Select(
    int at,
    boolean isDistinct,
    List<Item> items,
    Source source,
    String alias,
    boolean hasJoin,
    List<LateralView> views,
    @Nullable Expression where,
    @Nullable Expression qualify) {

  /** An expression of the SELECT list. One such as {@code json_tuple} can have several aliases. */
  public record Item(Expression expression, List<String> aliases) {}

  /** {@code LATERAL VIEW [OUTER] function(...) alias AS columns}. */
  public record LateralView(
      FunctionCall function, boolean isOuter, String alias, List<String> columns) {}

  /** What follows FROM. */
  public sealed interface Source {}

  /** A table that is named at this offset of the statement. */
  public record FromTable(int at, TableName name) implements Source {}

  /** A sub-select. */
  public record FromSelect(Select select) implements Source {}

  /** This SELECT and those that it reads from, the innermost first. */
  public List<Select> levels() {
    Deque<Select> levels = new ArrayDeque<>(List.of(this));
    while (levels.getFirst().source() instanceof FromSelect inner) {
      levels.addFirst(inner.select());
    }
    return List.copyOf(levels);
  }

  /** The table that the innermost SELECT reads. */
  public FromTable table() {
    return (FromTable) levels().get(0).source();
  }
}
