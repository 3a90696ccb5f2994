package dev.hivespeedy.sql.function;

import static dev.hivespeedy.table.DataType.Primitive.BIGINT;
import static dev.hivespeedy.table.DataType.Primitive.BINARY;
import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;
import static dev.hivespeedy.table.DataType.Primitive.DATE;
import static dev.hivespeedy.table.DataType.Primitive.DOUBLE;
import static dev.hivespeedy.table.DataType.Primitive.INT;
import static dev.hivespeedy.table.DataType.Primitive.STRING;
import static dev.hivespeedy.table.DataType.Primitive.TIMESTAMP;
import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.ArrayType;
import dev.hivespeedy.table.DataType.MapType;
import java.nio.ByteBuffer;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a function takes at one position.
 *
 * @param <T> the Java value that the function's body gets
 * @param typeName how the manual and messages name the types that it takes
 * @param fallback the value if the argument is left out; null if it is required
 */
public record Parameter<T>(
    String name,
    String typeName,
    Acceptance acceptance,
    Set<Trait> traits,
    @Nullable Term fallback,
    @Nullable Function<Object, ?> preparation) {

  /** Gives the type to which an argument is converted, or null if its own type is refused. */
  public interface Acceptance {
    @Nullable DataType targetFor(DataType argument);
  }

  /** What sets a parameter apart from the usual one. */
  public enum Trait {
    /** The body gets NULL. Otherwise NULL makes the result NULL. */
    NULLABLE,
    /** It is the last one, and takes any number of arguments. */
    REPEATED,
    /** Its argument must be the same for every row. */
    CONSTANT,
    /** A row's value that the preparation refuses counts as NULL, and does not reject the row. */
    LENIENT,
    /** Preparing a row's value can take the square of its length, which is counted as work. */
    COSTLY,
    /** The body does not go through the value, so its size is not counted as work. */
    UNREAD
  }

  /** Takes what the acceptance takes. A bare NULL comes to it as the type void. */
  public static <T> Parameter<T> of(String name, String typeName, Acceptance acceptance) {
    return new Parameter<>(name, typeName, acceptance, Set.of(), null, null);
  }

  /** Takes NULL and each type that passes the test, and converts it to the target. */
  public static <T> Parameter<T> converting(String name, DataType to, Predicate<DataType> takes) {
    return of(name, to.toString(), type -> type == VOID || takes.test(type) ? to : null);
  }

  /** Takes any value but an array, a map or a struct, as its text. */
  public static Parameter<String> text(String name) {
    return converting(name, STRING, type -> !Types.isContainer(type));
  }

  /** Takes an integer of any size, or a text. */
  public static Parameter<Long> integer(String name) {
    return converting(name, BIGINT, type -> Types.isInteger(type) || Types.isText(type));
  }

  /** Takes a number or a text, as a double. */
  public static Parameter<Double> real(String name) {
    return converting(name, DOUBLE, type -> Types.isNumber(type) || Types.isText(type));
  }

  /** Takes a number as it is, and a text as a double. */
  public static Parameter<Number> number(String name) {
    return of(
        name,
        "number",
        type -> Types.isNumber(type) ? type : Types.isText(type) || type == VOID ? DOUBLE : null);
  }

  public static Parameter<Boolean> truth(String name) {
    return converting(name, BOOLEAN, type -> type == BOOLEAN);
  }

  /** Takes binary, or a text as UTF-8. */
  public static Parameter<ByteBuffer> bytes(String name) {
    return converting(name, BINARY, type -> type == BINARY || Types.isText(type));
  }

  /** Takes a timestamp, a date or a text. */
  public static Parameter<LocalDateTime> timestamp(String name) {
    return converting(name, TIMESTAMP, type -> Types.isTime(type) || Types.isText(type));
  }

  /** Takes a date, a timestamp or a text. */
  public static Parameter<LocalDate> date(String name) {
    return converting(name, DATE, type -> Types.isTime(type) || Types.isText(type));
  }

  public static Parameter<List<?>> array(String name) {
    return of(
        name,
        "array",
        type -> type == VOID ? new ArrayType(VOID) : type instanceof ArrayType ? type : null);
  }

  public static Parameter<Map<?, ?>> map(String name) {
    return of(
        name,
        "map",
        type -> type == VOID ? new MapType(VOID, VOID) : type instanceof MapType ? type : null);
  }

  public static Parameter<Object> any(String name) {
    return of(name, "any type", type -> type);
  }

  public Parameter<@Nullable T> nullable() {
    return with(Trait.NULLABLE);
  }

  /** Takes none or more arguments. The other traits hold for each of them. */
  public Parameter<List<T>> repeated() {
    return with(Trait.REPEATED);
  }

  public Parameter<T> constant() {
    return with(Trait.CONSTANT);
  }

  public Parameter<T> lenient() {
    return with(Trait.LENIENT);
  }

  public Parameter<T> costly() {
    return with(Trait.COSTLY);
  }

  public Parameter<T> unread() {
    return with(Trait.UNREAD);
  }

  /** Lets the argument be left out. The value is a String, a Long or a Boolean. */
  public Parameter<T> orElse(Object value) {
    DataType type = value instanceof Long ? INT : value instanceof Boolean ? BOOLEAN : STRING;
    return new Parameter<>(
        name, typeName, acceptance, traits, Term.constant(type, value), preparation);
  }

  /**
   * Turns the argument into what the body needs, such as a compiled pattern. A constant is prepared
   * once, and any other argument whenever its value changes. The preparation may give null, which
   * counts as NULL. An IllegalArgumentException from it is a mistake in the expression for a
   * constant, and otherwise rejects the row without its message.
   */
  @SuppressWarnings("unchecked")
  public <P> Parameter<P> prepared(Function<T, P> prepare) {
    return new Parameter<>(
        name, typeName, acceptance, traits, fallback, value -> prepare.apply((T) value));
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  private <U extends @Nullable Object> Parameter<U> with(Trait trait) {
    Set<Trait> all = EnumSet.of(trait);
    all.addAll(traits);
    return new Parameter<>(name, typeName, acceptance, all, fallback, preparation);
  }

  @Override
  public String toString() {
    String written = name + " " + typeName;
    return is(Trait.REPEATED) ? written + "..." : fallback == null ? written : "[" + written + "]";
  }
}
