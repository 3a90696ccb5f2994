package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.any;
import static dev.hivespeedy.sql.function.Parameter.truth;

import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.sql.type.Comparisons;
import dev.hivespeedy.sql.type.Logic;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.sql.type.Values;
import dev.hivespeedy.table.DataType;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that choose among their arguments, and evaluate only those that they need. */
final class Conditionals {
  private static final String COMMON = "the common type";

  static final List<BuiltIn> ALL =
      List.of(
          named("if")
              .does(
                  "Gives `then` if the condition is true, and `otherwise` if it is false or NULL.")
              .binds(
                  List.of(truth("condition"), any("then"), any("otherwise")),
                  COMMON,
                  call -> choose(call, call.arguments().get(0))),
          named("coalesce", "nvl")
              .does("Gives the first value that is not NULL.")
              .binds(List.of(any("value"), any("more").repeated()), COMMON, Conditionals::coalesce),
          named("ifnull")
              .does("Gives the value, or the fallback if the value is NULL.")
              .notInHive()
              .binds(List.of(any("value"), any("fallback")), COMMON, Conditionals::coalesce),
          named("nvl2")
              .does("Gives `then` if the value is not NULL, and `otherwise` if it is.")
              .notInHive()
              .binds(
                  List.of(any("value"), any("then"), any("otherwise")),
                  COMMON,
                  call -> choose(call, Logic.not(Logic.is(call.written(0), null)))),
          named("nullif")
              .does("Gives NULL if the two values are equal, and otherwise the first.")
              .binds(List.of(any("value"), any("other")), "the same type", Conditionals::nullIf),
          named("isnull")
              .does("Is `value IS NULL`.")
              .binds(List.of(any("value")), "boolean", call -> Logic.is(call.written(0), null)),
          named("isnotnull")
              .does("Is `value IS NOT NULL`.")
              .binds(
                  List.of(any("value")),
                  "boolean",
                  call -> Logic.not(Logic.is(call.written(0), null))),
          extreme("greatest", 1).does("Gives the largest value, or NULL if any is NULL."),
          extreme("least", -1).does("Gives the smallest value, or NULL if any is NULL."));

  private Conditionals() {}

  private static Term choose(Call call, Term condition) {
    List<Term> arms = call.arguments().subList(1, 3);
    DataType type = call.commonType(arms);
    return Logic.choose(
        List.of(condition), arms.stream().map(arm -> call.casts().convert(arm, type)).toList());
  }

  private static Term nullIf(Call call) {
    comparedType(call);
    Comparisons comparisons = new Comparisons(call.casts());
    return call.written(0)
        .shared(
            value ->
                Logic.choose(
                    List.of(comparisons.equal(value, call.written(1))),
                    List.of(Term.constant(value.type(), null), value)));
  }

  private static BuiltIn extreme(String name, int sign) {
    return named(name)
        .binds(
            List.of(any("value"), any("other"), any("more").repeated()),
            COMMON,
            call -> extreme(call, sign));
  }

  private static Term extreme(Call call, int sign) {
    DataType type = comparedType(call);
    Comparator<@Nullable Object> order = Values.order(type);
    Evaluator[] candidates = call.evaluatorsAs(type);
    return new Term(
        type,
        row -> {
          Object best = null;
          for (Evaluator candidate : candidates) {
            Object value = candidate.evaluate(row);
            if (value == null) {
              return null;
            }
            row.budget().spend(Values.weight(value));
            best =
                best == null || Integer.signum(order.compare(value, best)) == sign ? value : best;
          }
          return best;
        });
  }

  private static DataType comparedType(Call call) {
    DataType type = call.type(0);
    for (int i = 1; i < call.arguments().size(); i++) {
      DataType wider = Types.forComparison(type, call.type(i));
      if (wider == null) {
        throw new ArgumentException(
            i,
            "%s cannot compare %s with %s; CAST one of them"
                .formatted(call.name(), type, call.type(i)));
      }
      type = wider;
    }
    return type;
  }

  private static Term coalesce(Call call) {
    DataType type = call.commonType(call.arguments());
    Evaluator[] choices = call.evaluatorsAs(type);
    return new Term(
        type,
        row -> {
          for (Evaluator choice : choices) {
            Object value = choice.evaluate(row);
            if (value != null) {
              return value;
            }
          }
          return null;
        });
  }
}
