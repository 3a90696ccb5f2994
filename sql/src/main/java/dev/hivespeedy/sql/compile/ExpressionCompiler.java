package dev.hivespeedy.sql.compile;

import dev.hivespeedy.sql.CompiledExpression;
import dev.hivespeedy.sql.Input;
import dev.hivespeedy.sql.UserFunctions;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.sql.syntax.ExpressionParser;
import dev.hivespeedy.sql.type.Casts;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.Transform.UserFunction;
import java.time.ZoneId;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Turns the text of one expression into its type and its evaluator.
 *
 * @param zone the zone of the time functions
 * @param loader null where the user's jars are not at hand
 */
public record ExpressionCompiler(
    ZoneId zone, List<UserFunction> declared, @Nullable UserFunctions loader) {
  /** A compiler that knows only the built-in functions. */
  public ExpressionCompiler(ZoneId zone) {
    this(zone, List.of(), null);
  }

  /**
   * Compiles an expression whose names are these inputs.
   *
   * @throws SqlException for its first mistake
   */
  public CompiledExpression compile(String text, List<Input> inputs) {
    return tryToCompile(text, inputs)
        .orElseThrow(() -> new IllegalStateException("A user's function needs a loader"));
  }

  /**
   * Finds an expression's type. It is empty if that depends on a function that cannot be loaded.
   *
   * @throws SqlException for its first mistake
   */
  public Optional<DataType> typeOf(String text, List<Input> inputs) {
    return tryToCompile(text, inputs).map(CompiledExpression::type);
  }

  private Optional<CompiledExpression> tryToCompile(String text, List<Input> inputs) {
    Scope scope = new Scope(true);
    for (int i = 0; i < inputs.size(); i++) {
      scope.add(inputs.get(i).name(), i, inputs.get(i).type());
    }
    var functions = new Functions(new Casts(zone), declared, loader);
    var checker = new TypeChecker(scope, functions, new WorkBudget());
    CompiledExpression compiled = checker.compile(ExpressionParser.parse(text), Operand::term);
    if (!checker.mistakes().isEmpty()) {
      throw checker.mistakes().get(0);
    }
    return Optional.ofNullable(compiled);
  }
}
