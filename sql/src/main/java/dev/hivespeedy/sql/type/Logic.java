package dev.hivespeedy.sql.type;

import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;

import dev.hivespeedy.sql.Evaluator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** SQL's logic of true, false and NULL. It evaluates from the left, and only as far as needed. */
public final class Logic {
  private Logic() {}

  public static Term all(List<Term> conditions) {
    return decidedBy(false, conditions);
  }

  public static Term any(List<Term> conditions) {
    return decidedBy(true, conditions);
  }

  public static Term not(Term condition) {
    return condition.map(BOOLEAN, (value, budget) -> !(Boolean) value);
  }

  /** Tests for true, false or NULL, and is itself never NULL. */
  public static Term is(Term term, @Nullable Boolean expected) {
    Evaluator source = term.evaluator();
    return new Term(BOOLEAN, row -> Objects.equals(expected, source.evaluate(row)));
  }

  /**
   * Gives the result of the first condition that is true, or else the last of the results. So there
   * is one result more than there are conditions, and all have the same type.
   */
  public static Term choose(List<Term> conditions, List<Term> results) {
    Evaluator[] tests = evaluators(conditions);
    Evaluator[] arms = evaluators(results);
    return new Term(
        results.get(0).type(),
        row -> {
          int arm = 0;
          while (arm < tests.length && !Boolean.TRUE.equals(tests[arm].evaluate(row))) {
            arm++;
          }
          return arms[arm].evaluate(row);
        });
  }

  private static Term decidedBy(boolean decisive, List<Term> conditions) {
    Evaluator[] tests = evaluators(conditions);
    return new Term(
        BOOLEAN,
        row -> {
          boolean sawNull = false;
          for (Evaluator test : tests) {
            Object value = test.evaluate(row);
            if (value == null) {
              sawNull = true;
            } else if ((Boolean) value == decisive) {
              return decisive;
            }
          }
          return sawNull ? null : !decisive;
        });
  }

  private static Evaluator[] evaluators(List<Term> terms) {
    return terms.stream().map(Term::evaluator).toArray(Evaluator[]::new);
  }
}
