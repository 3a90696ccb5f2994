package dev.hivespeedy.table;

import java.util.List;

/** Checks a table's expressions. The module {@code sql} implements it. */
@FunctionalInterface
public interface ExpressionCheck {
  /** Accepts every expression. */
  ExpressionCheck NONE = table -> List.of();

  /** The table may have placeholders in the fields that could not be read. */
  List<Problem> problemsOf(Table table);
}
