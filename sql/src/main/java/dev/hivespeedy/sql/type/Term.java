package dev.hivespeedy.sql.type;

import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.sql.Row;
import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.table.DataType;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A part of an expression whose type is known.
 *
 * @param isConstant whether its value is the same for every row, and was computed already
 */
public record Term(DataType type, Evaluator evaluator, boolean isConstant) {
  /** A term whose value depends on the row. */
  public Term(DataType type, Evaluator evaluator) {
    this(type, evaluator, false);
  }

  public static Term constant(DataType type, @Nullable Object value) {
    return new Term(type, row -> value, true);
  }

  /** Gives the value of a constant. It is null for NULL, and for a term that is no constant. */
  public @Nullable Object constantValue() {
    return isConstant ? valueWithoutRow(new WorkBudget()) : null;
  }

  /** Computes a term that names no input. */
  public Term folded(WorkBudget budget) {
    return isConstant ? this : constant(type, valueWithoutRow(budget));
  }

  /** Applies a conversion to each value but NULL. A constant is converted at once. */
  public Term map(DataType result, Converter converter) {
    Evaluator source = evaluator;
    Term mapped =
        new Term(
            result,
            row -> {
              Object value = source.evaluate(row);
              return value == null ? null : converter.convert(value, row.budget());
            });
    return isConstant ? mapped.folded(new WorkBudget()) : mapped;
  }

  /** Builds a term that uses this one in several places, and yet evaluates it once for each row. */
  public Term shared(Function<Term, Term> builder) {
    if (isConstant) {
      return builder.apply(this);
    }
    @Nullable Object[] value = new Object[1];
    Term built = builder.apply(new Term(type, row -> value[0]));
    Evaluator source = evaluator;
    Evaluator user = built.evaluator;
    return new Term(
        built.type,
        row -> {
          value[0] = source.evaluate(row);
          return user.evaluate(row);
        });
  }

  private @Nullable Object valueWithoutRow(WorkBudget budget) {
    return evaluator.evaluate(new NoRow(budget));
  }

  private record NoRow(WorkBudget budget) implements Row {
    @Override
    public Object get(int input) {
      throw new IllegalStateException("A constant has no inputs");
    }
  }
}
