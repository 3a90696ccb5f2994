package dev.hivespeedy.sql;

import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.Transform.UserFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Loads the user's own functions. The runtime implements it, because it needs Hive's classes. */
public interface UserFunctions {
  /**
   * Prepares one call of a function.
   *
   * @throws IllegalArgumentException with the remedy, if the function cannot be loaded or does not
   *     take these arguments
   */
  Call bind(UserFunction function, List<Argument> arguments);

  /**
   * An argument of a call.
   *
   * @param constant its value if that is the same for every row; null otherwise
   */
  record Argument(DataType type, Evaluator evaluator, @Nullable Object constant) {}

  /** A call that is ready to be evaluated by one thread. */
  record Call(DataType type, Evaluator evaluator) {}
}
