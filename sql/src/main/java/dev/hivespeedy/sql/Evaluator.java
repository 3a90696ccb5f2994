package dev.hivespeedy.sql;

import org.jspecify.annotations.Nullable;

/** Computes an expression's value. It may keep scratch space, so it serves one thread. */
@FunctionalInterface
public interface Evaluator {
  /**
   * Gives the value for one row.
   *
   * @throws EvaluationException if there is none, so that the row is a reject
   */
  @Nullable Object evaluate(Row row);
}
