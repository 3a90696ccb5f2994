package dev.hivespeedy.sql.compile;

import dev.hivespeedy.sql.UserFunctions;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.ExpressionCheck;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.TimeColumn;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Finds the mistakes in a table's expressions, as far as they show with what is at hand.
 *
 * @param loader null where the user's jars are not at hand
 */
public record TableCheck(@Nullable UserFunctions loader) implements ExpressionCheck {
  public static final TableCheck WITHOUT_JARS = new TableCheck(null);

  /** If the table leaves its columns to a catalog, any name may be one of them. */
  @Override
  public List<Problem> problemsOf(Table table) {
    return check(table, table.encoding().listedColumns());
  }

  /** Checks the table against the columns that its catalog has. */
  public List<Problem> problemsOf(Table table, List<Column> columns) {
    return check(table, Optional.of(columns));
  }

  private List<Problem> check(Table table, Optional<List<Column>> columns) {
    return TableExpressions.check(
        columns.orElse(List.of()),
        columns.isPresent(),
        table.partitioning().time().stream().map(TimeColumn::name).toList(),
        table.recordRules(),
        table.partitioning().calendar().zone(),
        loader);
  }
}
