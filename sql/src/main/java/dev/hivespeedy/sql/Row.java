package dev.hivespeedy.sql;

import org.jspecify.annotations.Nullable;

/** The values that an expression's names stand for, and the work that their record may cause. */
public interface Row {
  /**
   * Gives the value of the input at this index.
   *
   * @throws EvaluationException if the record's value does not fit the input's type
   */
  @Nullable Object get(int input);

  WorkBudget budget();
}
