package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.any;
import static dev.hivespeedy.sql.function.Parameter.truth;

import dev.hivespeedy.sql.Evaluator;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.table.DataType;
import java.util.List;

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
                  Conditionals::choose),
          named("coalesce", "nvl")
              .does("Gives the first value that is not NULL.")
              .binds(List.of(any("value"), any("more").repeated()), COMMON, Conditionals::coalesce),
          named("ifnull")
              .does("Gives the value, or the fallback if the value is NULL.")
              .notInHive()
              .binds(List.of(any("value"), any("fallback")), COMMON, Conditionals::coalesce));

  private Conditionals() {}

  private static Term choose(Call call) {
    List<Term> arms = call.arguments().subList(1, 3);
    DataType type = call.commonType(arms);
    Evaluator condition = call.arguments().get(0).evaluator();
    Evaluator then = call.casts().convert(arms.get(0), type).evaluator();
    Evaluator otherwise = call.casts().convert(arms.get(1), type).evaluator();
    return new Term(
        type,
        row -> (Boolean.TRUE.equals(condition.evaluate(row)) ? then : otherwise).evaluate(row));
  }

  private static Term coalesce(Call call) {
    DataType type = call.commonType(call.arguments());
    Evaluator[] choices =
        call.arguments().stream()
            .map(argument -> call.casts().convert(argument, type).evaluator())
            .toArray(Evaluator[]::new);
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
