package dev.hivespeedy.cli.init.job;

import dev.hivespeedy.cli.init.script.Findings;
import dev.hivespeedy.cli.init.script.RunTime;
import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.Input;
import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.SqlException;
import dev.hivespeedy.sql.UserFunctions;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.sql.compile.ExpressionCompiler;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.Transform;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Finds the types of values, and computes those that name a period. */
final class Checker {
  private final ExpressionCompiler withJars;
  private final ExpressionCompiler withoutJars;
  private final Findings findings;

  Checker(
      ZoneId zone,
      List<Transform.UserFunction> functions,
      UserFunctions loader,
      Findings findings) {
    this.withJars = new ExpressionCompiler(zone, functions, loader);
    this.withoutJars = new ExpressionCompiler(zone, functions, null);
    this.findings = findings;
  }

  /**
   * Gives the value with its type, which stays unknown if it needs a jar that is not at hand.
   *
   * @param lineAt gives the script's line for an offset in the value's text
   */
  Value typed(Value value, IntUnaryOperator lineAt) {
    try {
      return value.isBroken() ? value : value.typed(typeOf(value));
    } catch (SqlException e) {
      return Value.refused(lineAt.applyAsInt(e.offset()), String.valueOf(e.getMessage()));
    }
  }

  Value typed(Value value) {
    return typed(value, offset -> value.line());
  }

  private @Nullable DataType typeOf(Value value) {
    List<Input> inputs = value.leaves().stream().map(Leaf::asInput).toList();
    Optional<DataType> type = withoutJars.typeOf(value.text(), inputs);
    try {
      return type.isPresent() ? type.get() : withJars.compile(value.text(), inputs).type();
    } catch (SqlException e) {
      findings.note("A call of a UDF could not be checked: " + e.getMessage());
      return null;
    }
  }

  /**
   * Computes a value as text. It is empty if the result is NULL, or cannot be computed.
   *
   * @param folders the values of the raw table's partition columns that it uses
   */
  Optional<String> evaluate(Value value, Map<Leaf, String> folders) {
    Map<Leaf, String> constants = new HashMap<>();
    for (Leaf leaf : value.leaves()) {
      String text = leaf.kind() == Leaf.Kind.CLOCK ? clock(leaf) : folders.get(leaf);
      if (text != null) {
        constants.put(leaf, "CAST(" + SqlText.string(text) + " AS " + leaf.type() + ")");
      }
    }
    try {
      String text = value.with(constants).castTo(Primitive.STRING).text();
      return Optional.ofNullable(
          (String)
              withJars
                  .compile(text, List.of())
                  .evaluator()
                  .evaluate(new NoRecord(new WorkBudget())));
    } catch (SqlException | EvaluationException e) {
      return Optional.empty();
    }
  }

  private String clock(Leaf leaf) {
    return leaf.type() == Primitive.BIGINT
        ? String.valueOf(RunTime.EXAMPLE.atZone(withJars.zone()).toEpochSecond())
        : RunTime.format(RunTime.EXAMPLE, "yyyy-MM-dd HH:mm:ss");
  }

  /** The row of an expression that has no names. */
  private record NoRecord(WorkBudget budget) implements Row {
    @Override
    public @Nullable Object get(int input) {
      throw new IndexOutOfBoundsException(input);
    }
  }
}
