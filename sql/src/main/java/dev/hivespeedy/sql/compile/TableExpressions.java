package dev.hivespeedy.sql.compile;

import dev.hivespeedy.sql.CompiledExpression;
import dev.hivespeedy.sql.UserFunctions;
import dev.hivespeedy.sql.type.Casts;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Problem;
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
   * @throws InvalidTableException with each mistake
   */
  public static TableExpressions compile(
      List<Column> columns, RecordRules rules, ZoneId zone, UserFunctions loader) {
    var compiler =
        new TableCompiler(columns, true, List.of(), rules, functions(rules, zone, loader));
    TableExpressions expressions = compiler.compile();
    if (!compiler.problems().isEmpty()) {
      throw new InvalidTableException(compiler.problems());
    }
    return expressions;
  }

  /**
   * Finds the mistakes that are certain, where something that {@link #compile} needs is missing. A
   * column whose type is void counts as one whose type is not known yet.
   *
   * @param hasAllColumns false if a catalog may add columns, so that an unknown name is no mistake
   * @param timeColumns the names of the partition columns that come from the period
   * @param loader null where the user's jars are not at hand. Their functions may then take any
   *     arguments, and give any type
   */
  public static List<Problem> check(
      List<Column> columns,
      boolean hasAllColumns,
      List<String> timeColumns,
      RecordRules rules,
      ZoneId zone,
      @Nullable UserFunctions loader) {
    var compiler =
        new TableCompiler(
            columns, hasAllColumns, timeColumns, rules, functions(rules, zone, loader));
    compiler.compile();
    return compiler.problems();
  }

  private static Functions functions(
      RecordRules rules, ZoneId zone, @Nullable UserFunctions loader) {
    return new Functions(new Casts(zone), rules.transform().functions(), loader);
  }
}
