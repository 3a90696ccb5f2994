package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.date;
import static dev.hivespeedy.sql.function.Parameter.number;
import static dev.hivespeedy.sql.function.Result.STRING;
import static dev.hivespeedy.table.DataType.DecimalType.MAX_PRECISION;

import dev.hivespeedy.sql.type.Numbers;
import dev.hivespeedy.sql.type.Term;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.DecimalType;
import dev.hivespeedy.table.DataType.Primitive;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions that drop a number's last digits. */
final class RoundingFunctions {
  private static final List<Parameter<?>> NUMBER_AND_DIGITS =
      List.of(
          Parameter.of("number", "number", RoundingFunctions::typeToRound),
          Parameter.converting("digits", Primitive.BIGINT, Types::isInteger).orElse(0L));

  private static final String SAME_KIND = "the same kind of number";

  static final List<BuiltIn> ALL =
      List.of(
          named("round")
              .does(
                  "Rounds to so many digits after the point, and a half away from zero. Negative digits round to tens, hundreds and so on.")
              .binds(NUMBER_AND_DIGITS, SAME_KIND, call -> rounding(call, RoundingMode.HALF_UP)),
          named("bround")
              .does("Rounds as `round` does, but a half to the even digit.")
              .binds(NUMBER_AND_DIGITS, SAME_KIND, call -> rounding(call, RoundingMode.HALF_EVEN)),
          named("trunc")
              .does(
                  "Cuts off a number after so many digits. For a date, it writes the first day of its `YEAR` (`YYYY`, `YY`), `QUARTER` (`Q`), `MONTH` (`MON`, `MM`) or `WEEK`.")
              .differs("A double is cut as it is written: `trunc(0.29D, 2)` is 0.29, not 0.28.")
              .differs("A result of more than 18 digits is right. In Hive it overflows.")
              .differs("NULL as the digits gives NULL. Hive takes the digits of an earlier row.")
              .differs("The digits for a decimal must be a constant.")
              .differs("NaN and the infinities stay as they are. Hive fails.")
              .differs("It takes `WEEK`, and a unit in lower case. Hive gives NULL.")
              .differs("A constant unit that is not known is a mistake in the expression.")
              .binds(NUMBER_AND_DIGITS, SAME_KIND, call -> rounding(call, RoundingMode.DOWN))
              .takes(
                  date("date"),
                  CalendarFunctions.unitDownTo(CalendarUnit.WEEK),
                  STRING,
                  (call, date, unit) -> {
                    LocalDateTime start = unit.start(date.atStartOfDay());
                    return start == null ? null : start.toLocalDate().toString();
                  }),
          toWhole(named("floor").does("Rounds down."), RoundingMode.FLOOR, Math::floor),
          toWhole(named("ceil", "ceiling").does("Rounds up."), RoundingMode.CEILING, Math::ceil));

  private RoundingFunctions() {}

  private static @Nullable DataType typeToRound(DataType type) {
    return Types.isNumber(type) || type == Primitive.VOID
        ? type
        : Types.isText(type) ? Primitive.DOUBLE : null;
  }

  private static Term rounding(Call call, RoundingMode mode) {
    DataType type =
        call.type(0) instanceof DecimalType decimal
            ? roundedType(call, decimal, mode)
            : call.type(0);
    return call.computing(
        type,
        values ->
            round(
                (Number) Objects.requireNonNull(values[0]),
                (Long) Objects.requireNonNull(values[1]),
                mode,
                type));
  }

  private static DecimalType roundedType(Call call, DecimalType type, RoundingMode mode) {
    Term argument = call.arguments().get(1);
    if (!argument.isConstant()) {
      throw new ArgumentException(
          1, "the digits of " + call.name() + " must be a constant for a decimal");
    }
    long digits = argument.constantValue() instanceof Long constant ? constant : 0;
    boolean canCarry = mode != RoundingMode.DOWN && digits < type.scale();
    int whole = type.precision() - type.scale() + (canCarry ? 1 : 0);
    int scale = (int) Math.max(0, Math.min(digits, MAX_PRECISION));
    return new DecimalType(Math.max(1, Math.min(whole + scale, MAX_PRECISION)), scale);
  }

  private static @Nullable Object round(
      Number number, long digits, RoundingMode mode, DataType type) {
    if (number instanceof BigDecimal decimal) {
      return Numbers.fit(Rounding.of(decimal, digits, mode), (DecimalType) type);
    }
    if (number instanceof Long integer) {
      return Numbers.wrap(Rounding.of(BigDecimal.valueOf(integer), digits, mode).longValue(), type);
    }
    double rounded = Rounding.of(number.doubleValue(), digits, mode);
    if (number instanceof Float) {
      return (float) rounded;
    }
    return rounded;
  }

  private static BuiltIn toWhole(
      BuiltIn function, RoundingMode mode, DoubleUnaryOperator ofDouble) {
    return function
        .differs("A bigint stays as it is. Hive changes one of more than 53 bits.")
        .takes(
            number("number"),
            new Result("bigint, or decimal for a decimal", call -> wholeType(call.type(0))),
            (call, number) -> {
              if (number instanceof BigDecimal decimal) {
                return decimal.setScale(0, mode);
              }
              return number instanceof Long
                  ? number
                  : Long.valueOf((long) ofDouble.applyAsDouble(number.doubleValue()));
            });
  }

  private static DataType wholeType(DataType type) {
    return type instanceof DecimalType decimal
        ? new DecimalType(Math.min(decimal.precision() - decimal.scale() + 1, MAX_PRECISION), 0)
        : Primitive.BIGINT;
  }
}
