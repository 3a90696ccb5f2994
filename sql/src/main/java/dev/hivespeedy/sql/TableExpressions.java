package dev.hivespeedy.sql;

import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.RecordRules;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * All expressions of a table, compiled for one thread.
 *
 * @param keyInputs the fields and plain columns that expressions use. They are the inputs from
 *     index 0 on. The next two indexes are the item of {@code explode}, and its position
 * @param explode gives a List. For a map, each item is a struct of key and value
 * @param where gives a Boolean
 * @param checks one for each of the transform's checks. Each gives a Boolean
 * @param columns those of the computed data columns and partition columns, by name. The type of
 *     each has the column's own names for the fields of structs, in the order of the result
 */
public record TableExpressions(
    List<Column> keyInputs,
    @Nullable CompiledExpression explode,
    @Nullable CompiledExpression where,
    List<CompiledExpression> checks,
    Map<String, CompiledExpression> columns,
    @Nullable CompiledExpression eventTime) {
  /**
   * Compiles a table's expressions.
   *
   * @throws dev.hivespeedy.table.InvalidTableException with each mistake
   */
  public static TableExpressions compile(
      List<Column> columns, RecordRules rules, ZoneId zone, UserFunctions loader) {
    return new TableExpressions(List.of(), null, null, List.of(), Map.of(), null);
  }
}
