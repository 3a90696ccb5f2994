package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.integer;
import static dev.hivespeedy.sql.function.Parameter.number;
import static dev.hivespeedy.sql.function.Parameter.real;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Result.AS_FIRST;
import static dev.hivespeedy.sql.function.Result.BIGINT;
import static dev.hivespeedy.sql.function.Result.DOUBLE;
import static dev.hivespeedy.sql.function.Result.INT;
import static dev.hivespeedy.sql.function.Result.STRING;

import dev.hivespeedy.sql.type.Arithmetic;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType.DecimalType;
import dev.hivespeedy.table.DataType.Primitive;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.function.DoublePredicate;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntBinaryOperator;
import java.util.function.LongBinaryOperator;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The functions of numbers. StrictMath gives each of them the same bits on every machine. */
final class NumberFunctions {
  private static final int MAX_FACTORIAL = 20;
  private static final double LN_2 = StrictMath.log(2);

  private static final Parameter<BigDecimal> DECIMAL =
      Parameter.of("number", "decimal", type -> type instanceof DecimalType ? type : null);
  private static final Parameter<Long> SMALL_INTEGER =
      Parameter.converting(
          "number", Primitive.INT, type -> Types.isInteger(type) && type != Primitive.BIGINT);
  private static final Parameter<Long> BIG_INTEGER =
      Parameter.converting("number", Primitive.BIGINT, type -> type == Primitive.BIGINT);
  private static final List<Parameter<?>> DIVISION = List.of(number("dividend"), number("divisor"));

  static final List<BuiltIn> ALL =
      List.of(
          named("abs")
              .does("Gives a number without its sign.")
              .takes(SMALL_INTEGER, INT, (call, n) -> Math.abs(n.intValue()))
              .takes(BIG_INTEGER, BIGINT, (call, n) -> Math.abs(n))
              .takes(DECIMAL, AS_FIRST, (call, n) -> n.abs())
              .takes(real("number"), DOUBLE, (call, n) -> Math.abs(n)),
          named("sign")
              .does("Gives -1, 0 or 1 for a number below, at or above zero.")
              .differs("The sign of NaN is NaN. Hive gives -1.")
              .takes(DECIMAL, INT, (call, n) -> n.signum())
              .takes(real("number"), DOUBLE, (call, n) -> Math.signum(n) + 0.0),
          named("positive")
              .does("Is `+number`.")
              .binds(List.of(number("number")), "number", call -> call.written(0)),
          named("negative")
              .does("Is `-number`.")
              .binds(
                  List.of(number("number")),
                  "number",
                  call -> arithmetic(call).negative(call.written(0))),
          named("mod")
              .does("Is `dividend % divisor`.")
              .binds(
                  DIVISION,
                  "the common type",
                  call -> arithmetic(call).remainder(call.written(0), call.written(1))),
          named("pmod")
              .does("Gives the remainder that has the divisor's sign, or NULL for the divisor 0.")
              .differs(
                  "A divisor near the limit of its type works. In Hive it overflows, or is rounded.")
              .binds(
                  DIVISION,
                  "the common type",
                  call -> arithmetic(call).modulus(call.written(0), call.written(1))),
          named("power", "pow")
              .does("Raises a number to a power.")
              .takes(real("base"), real("exponent"), DOUBLE, (call, a, b) -> StrictMath.pow(a, b)),
          ofReal("sqrt", "the square root, or NULL below 0", StrictMath::sqrt, n -> n < 0),
          ofReal("cbrt", "the cube root", StrictMath::cbrt),
          ofReal("exp", "e to the power of a number", StrictMath::exp),
          logarithm("ln", "the natural logarithm", StrictMath::log),
          logarithm("log2", "the logarithm to the base 2", n -> StrictMath.log(n) / LN_2),
          logarithm("log10", "the logarithm to the base 10", StrictMath::log10),
          logarithm("log", "the logarithm to the base e, or to a base above 1", StrictMath::log)
              .takes(
                  real("base"),
                  real("number"),
                  DOUBLE,
                  (call, base, n) ->
                      base <= 1 || n <= 0 ? null : StrictMath.log(n) / StrictMath.log(base)),
          ofReal("sin", "the sine of an angle in radians", StrictMath::sin),
          ofReal("cos", "the cosine of an angle in radians", StrictMath::cos),
          ofReal("tan", "the tangent of an angle in radians", StrictMath::tan),
          ofReal("asin", "the arc sine, or NULL if none", StrictMath::asin, n -> Math.abs(n) > 1),
          ofReal("acos", "the arc cosine, or NULL if none", StrictMath::acos, n -> Math.abs(n) > 1),
          ofReal("atan", "the arc tangent", StrictMath::atan),
          ofReal("sinh", "the hyperbolic sine", StrictMath::sinh),
          ofReal("cosh", "the hyperbolic cosine", StrictMath::cosh),
          ofReal("tanh", "the hyperbolic tangent", StrictMath::tanh),
          ofReal("degrees", "the degrees of an angle in radians", StrictMath::toDegrees),
          ofReal("radians", "the radians of an angle in degrees", StrictMath::toRadians),
          named("pi").does("Gives π.").takes(List.of(), DOUBLE, call -> values -> Math.PI),
          named("e")
              .does("Gives Euler's number.")
              .takes(List.of(), DOUBLE, call -> values -> Math.E),
          named("factorial")
              .does("Gives the factorial of 0 to 20, and NULL for any other number.")
              .takes(integer("number"), BIGINT, (call, n) -> factorial(n)),
          named("bin")
              .does("Writes an integer's bits.")
              .takes(integer("number"), STRING, (call, n) -> Long.toBinaryString(n)),
          named("conv")
              .does(
                  "Writes a number's digits in another base from 2 to 36. The number has 64 bits, and a sign only if the new base is negative.")
              .differs("It takes and gives texts of more than 64 characters. Hive fails.")
              .differs(
                  "A number beyond 64 bits always has all bits set. In Hive it can wrap around.")
              .differs(
                  "All 64 bits are written right. With the highest set, Hive errs in some bases.")
              .takes(
                  text("digits"),
                  integer("from"),
                  integer("to"),
                  STRING,
                  (call, digits, from, to) -> inBase(digits, from, to)),
          shift("shiftleft", "left", (n, bits) -> n << bits, (n, bits) -> n << (int) bits),
          shift(
              "shiftright",
              "right, and keeps its sign",
              (n, bits) -> n >> bits,
              (n, bits) -> n >> (int) bits),
          shift(
              "shiftrightunsigned",
              "right, and fills in zeros",
              (n, bits) -> n >>> bits,
              (n, bits) -> n >>> (int) bits),
          named("width_bucket")
              .does(
                  "Divides a range into equal buckets, and gives the number of the value's bucket, from 1. It is 0 before the range, and one more than the last from its end on.")
              .differs(
                  "Large integers and decimals give the right bucket. In Hive they overflow, or round the other arguments.")
              .differs("NaN gives NULL, and so does an infinite range. Hive gives 0 or 1.")
              .takes(
                  List.of(number("value"), number("start"), number("end"), integer("buckets")),
                  INT,
                  WidthBucket::new));

  private NumberFunctions() {}

  private static Arithmetic arithmetic(Call call) {
    return new Arithmetic(call.casts());
  }

  private static BuiltIn ofReal(String name, String what, DoubleUnaryOperator function) {
    return ofReal(name, what, function, n -> false);
  }

  private static BuiltIn ofReal(
      String name, String what, DoubleUnaryOperator function, DoublePredicate hasNoValue) {
    return named(name)
        .does("Gives " + what + ".")
        .takes(
            real("number"),
            DOUBLE,
            (call, n) -> hasNoValue.test(n) ? null : function.applyAsDouble(n));
  }

  private static BuiltIn logarithm(String name, String what, DoubleUnaryOperator function) {
    return ofReal(name, what + ". It is NULL unless the number is above 0", function, n -> n <= 0);
  }

  private static BuiltIn shift(
      String name, String where, IntBinaryOperator ofInt, LongBinaryOperator ofLong) {
    return named(name)
        .does("Shifts an integer's bits to the " + where + ".")
        .takes(BIG_INTEGER, integer("bits"), BIGINT, (call, n, bits) -> ofLong.applyAsLong(n, bits))
        .takes(
            SMALL_INTEGER,
            integer("bits"),
            INT,
            (call, n, bits) -> ofInt.applyAsInt(n.intValue(), bits.intValue()));
  }

  private static @Nullable Long factorial(long n) {
    return n < 0 || n > MAX_FACTORIAL
        ? null
        : LongStream.rangeClosed(1, n).reduce(1, Math::multiplyExact);
  }

  private static @Nullable String inBase(String digits, long from, long to) {
    if (digits.isEmpty() || !isRadix(from) || !isRadix(Math.abs(to))) {
      return null;
    }
    boolean hasMinus = digits.startsWith("-");
    long bits = leadingNumber(digits, hasMinus ? 1 : 0, (int) from);
    String text;
    if (to > 0) {
      long negated = bits < 0 ? -1 : -bits;
      text = Long.toUnsignedString(hasMinus ? negated : bits, (int) to);
    } else {
      text = (hasMinus && bits >= 0 ? "-" : "") + Long.toString(bits, (int) -to);
    }
    return text.toUpperCase(Locale.ROOT);
  }

  private static boolean isRadix(long base) {
    return base >= Character.MIN_RADIX && base <= Character.MAX_RADIX;
  }

  /** Reads digits up to the first that is none. A number beyond 64 bits has all of them set. */
  private static long leadingNumber(String text, int start, int radix) {
    int end = start;
    while (end < text.length()
        && text.charAt(end) <= 'z'
        && Character.digit(text.charAt(end), radix) >= 0) {
      end++;
    }
    try {
      return end == start ? 0 : Long.parseUnsignedLong(text, start, end, radix);
    } catch (NumberFormatException overflow) {
      return -1;
    }
  }
}
