package dev.hivespeedy.sql.function;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.sql.CompiledExpression;
import dev.hivespeedy.sql.Input;
import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.sql.compile.ExpressionCompiler;
import dev.hivespeedy.table.DataType;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions for a table in Los Angeles, whose only input is {@code x}. */
final class Evaluations {
  private Evaluations() {}

  record OneValue(@Nullable Object value, WorkBudget budget) implements Row {
    @Override
    public @Nullable Object get(int input) {
      return value;
    }
  }

  static CompiledExpression compile(String text, String typeOfX) {
    return new ExpressionCompiler(ZoneId.of("America/Los_Angeles"))
        .compile(text, List.of(new Input("x", DataType.parse(typeOfX))));
  }

  static @Nullable Object evaluate(String text, String typeOfX, @Nullable Object x) {
    return compile(text, typeOfX).evaluator().evaluate(new OneValue(x, new WorkBudget()));
  }

  static void assertResult(String text, String type, String value) {
    assertThat(compile(text, "string").type()).hasToString(type);
    assertThat(String.valueOf(evaluate(text, "string", null))).isEqualTo(value);
  }

  static void assertMistake(String text, String message) {
    assertThatThrownBy(() -> compile(text, "string"))
        .isInstanceOf(SqlException.class)
        .hasMessageContaining(message);
  }
}
