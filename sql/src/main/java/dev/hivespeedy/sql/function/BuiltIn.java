package dev.hivespeedy.sql.function;

import dev.hivespeedy.sql.function.Call.Body;
import dev.hivespeedy.sql.type.Casts;
import dev.hivespeedy.sql.type.Term;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A built-in function: its names, its signatures, and what the manual says of it. A call takes the
 * first signature that accepts its arguments.
 *
 * <pre>{@code
 * named("character_length", "char_length")
 *     .does("Counts the characters of a text.")
 *     .takes(text("text"), INT, (call, text) -> CodePoints.count(text))
 * }</pre>
 *
 * <p>A body gives the Java value of its result's type. It may give an Integer for a Long.
 *
 * @param differences how it differs from Hive 4.1, a sentence each
 * @param inHive whether Hive 4.1 has it
 */
public record BuiltIn(
    List<String> names,
    String description,
    List<String> differences,
    boolean inHive,
    List<Signature> signatures) {

  /** A body with one parameter. */
  public interface Body1<A> {
    @Nullable Object apply(Call call, A a);
  }

  /** A body with two parameters. */
  public interface Body2<A, B> {
    @Nullable Object apply(Call call, A a, B b);
  }

  /** A body with three parameters. */
  public interface Body3<A, B, C> {
    @Nullable Object apply(Call call, A a, B b, C c);
  }

  public static BuiltIn named(String... names) {
    return new BuiltIn(List.of(names), "", List.of(), true, List.of());
  }

  public BuiltIn does(String sentence) {
    return new BuiltIn(names, sentence, differences, inHive, signatures);
  }

  public BuiltIn differs(String sentence) {
    return new BuiltIn(names, description, plus(differences, sentence), inHive, signatures);
  }

  public BuiltIn notInHive() {
    return new BuiltIn(names, description, differences, false, signatures);
  }

  @SuppressWarnings({"unchecked", "NullAway"}) // Only a nullable parameter's value can be null.
  public <A> BuiltIn takes(Parameter<A> a, Result result, Body1<A> body) {
    return takes(List.of(a), result, call -> values -> body.apply(call, (A) values[0]));
  }

  @SuppressWarnings({"unchecked", "NullAway"})
  public <A, B> BuiltIn takes(Parameter<A> a, Parameter<B> b, Result result, Body2<A, B> body) {
    return takes(
        List.of(a, b), result, call -> values -> body.apply(call, (A) values[0], (B) values[1]));
  }

  @SuppressWarnings({"unchecked", "NullAway"})
  public <A, B, C> BuiltIn takes(
      Parameter<A> a, Parameter<B> b, Parameter<C> c, Result result, Body3<A, B, C> body) {
    return takes(
        List.of(a, b, c),
        result,
        call -> values -> body.apply(call, (A) values[0], (B) values[1], (C) values[2]));
  }

  /** Adds a signature with any number of parameters, whose body is made once for each call. */
  public BuiltIn takes(List<Parameter<?>> parameters, Result result, Function<Call, Body> body) {
    return binds(
        parameters,
        result.name(),
        call -> call.computing(result.type().apply(call), body.apply(call)));
  }

  /** Adds a signature that makes its own term, and so sees to NULL and to the budget itself. */
  public BuiltIn binds(List<Parameter<?>> parameters, String result, Function<Call, Term> binder) {
    Signature signature = new Signature(parameters, result, binder);
    return new BuiltIn(names, description, differences, inHive, plus(signatures, signature));
  }

  /**
   * Checks a call, and makes its term.
   *
   * @throws ArgumentException if no signature takes the arguments
   */
  public Term call(String name, List<Term> arguments, Casts casts) {
    int refused = ArgumentException.WHOLE_CALL;
    for (Signature signature : signatures) {
      if (signature.takesCount(arguments.size())) {
        int index = signature.firstRefused(arguments);
        if (index < 0) {
          return signature.binder().apply(new Call(name, signature, arguments, casts));
        }
        refused = Math.max(refused, index);
      }
    }
    String given =
        refused < 0
            ? arguments.size() + (arguments.size() == 1 ? " argument" : " arguments")
            : arguments.get(refused).type() + " as argument " + (refused + 1);
    String forms =
        signatures.stream().map(form -> form.describe(name)).collect(Collectors.joining(" or "));
    throw new ArgumentException(refused, name + " does not take " + given + "; write " + forms);
  }

  private static <T> List<T> plus(List<T> list, T item) {
    return Stream.concat(list.stream(), Stream.of(item)).toList();
  }
}
