package dev.hivespeedy.sql;

import dev.hivespeedy.table.Transform.UserFunction;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;

/**
 * Turns the text of an expression into its type and its evaluator.
 *
 * @param zone the zone of the time functions
 */
public record ExpressionCompiler(ZoneId zone, List<UserFunction> declared, UserFunctions loader) {
  /**
   * Compiles an expression whose names are these inputs.
   *
   * @throws SqlException for its first mistake
   */
  public CompiledExpression compile(String text, List<Input> inputs) {
    for (int i = 0; i < inputs.size(); i++) {
      int input = i;
      if (inputs.get(i).name().equalsIgnoreCase(text)) {
        return new CompiledExpression(inputs.get(i).type(), row -> row.get(input), Set.of(i));
      }
    }
    throw new SqlException(0, "is not a name");
  }
}
