package dev.hivespeedy.cli;

import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.sql.compile.TableCheck;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.InvalidTableException;
import dev.hivespeedy.table.Problem;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.udf.HiveFunctions;
import java.util.List;

/**
 * Checks a table's expressions with the user's functions loaded. Each method throws {@link
 * InvalidTableException} with all mistakes, and writes nothing.
 */
record FunctionCheck(Table table) {
  /** Whether the expressions may name columns that only the catalog knows. */
  boolean needsCatalog() {
    return table.hasExpressions() && table.encoding().listedColumns().isEmpty();
  }

  void withoutCatalog() {
    refuse(check().problemsOf(table));
  }

  /** Asks the catalog if the check {@link #needsCatalog}. */
  void withCatalog() {
    withoutCatalog();
    if (needsCatalog()) {
      List<Column> columns =
          Catalogs.entry(table).orElseThrow().complete(table).encoding().columns();
      refuse(check().problemsOf(table, columns));
    }
  }

  private TableCheck check() {
    return new TableCheck(HiveFunctions.ofThisProcess(table.partitioning().calendar().zone()));
  }

  private static void refuse(List<Problem> problems) {
    if (!problems.isEmpty()) {
      throw new InvalidTableException(problems);
    }
  }
}
