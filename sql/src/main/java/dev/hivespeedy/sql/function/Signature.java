package dev.hivespeedy.sql.function;

import dev.hivespeedy.sql.function.Parameter.Trait;
import dev.hivespeedy.sql.type.Term;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/**
 * One way to call a function.
 *
 * @param resultName how the manual writes the result's type
 * @param binder makes the term for a call whose arguments were converted for the parameters
 */
public record Signature(
    List<Parameter<?>> parameters, String resultName, Function<Call, Term> binder) {

  /** The parameter that takes the argument at an index. */
  public Parameter<?> parameterAt(int index) {
    return parameters.get(Math.min(index, parameters.size() - 1));
  }

  public boolean takesCount(int count) {
    long required =
        parameters.stream().filter(p -> p.fallback() == null && !p.is(Trait.REPEATED)).count();
    return count >= required
        && (count <= parameters.size() || parameters.stream().anyMatch(p -> p.is(Trait.REPEATED)));
  }

  /** The index of the first argument whose type is refused, or -1. */
  int firstRefused(List<Term> arguments) {
    for (int i = 0; i < arguments.size(); i++) {
      if (parameterAt(i).acceptance().targetFor(arguments.get(i).type()) == null) {
        return i;
      }
    }
    return -1;
  }

  /** Writes a call with the parameters' names and types. */
  public String describe(String function) {
    return parameters.stream()
        .map(Parameter::toString)
        .collect(Collectors.joining(", ", function + "(", ")"));
  }
}
