package dev.hivespeedy.e2e.expressions;

import static dev.hivespeedy.table.DataType.Primitive.BIGINT;
import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;
import static dev.hivespeedy.table.DataType.Primitive.STRING;
import static dev.hivespeedy.table.DataType.Primitive.VOID;

import dev.hivespeedy.sql.type.Times;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.DecimalType;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The listed differences in the operators, casts and conditions. */
final class OperatorTolerances {
  private static final String COMPARING =
      "= <> < <= > >= <=> BETWEEN IN CASE nullif greatest least";
  private static final String CHOOSING = "CASE if coalesce";

  /** Finds a column that is sorted, and named once more. */
  private static final Pattern SORTS_AN_OPERAND =
      Pattern.compile("^(?=.*sort_array(?:_by)?`?\\((\\w+))(?:.*\\b\\1\\b){2}");

  private static final BigDecimal TWENTY_DIGITS = BigDecimal.TEN.pow(20);

  private static final List<Tolerance> REFUSALS =
      List.of(
          refusal(
              COMPARING,
              "A time or a binary value compared with a number",
              "(?=.*(date|timestamp|binary)).*cannot (be )?compare"),
          refusal("AND", "A number or a text as an operand of", "needs true or false"),
          refusal(
              "index",
              "A map's key in a type that the map's keys cannot hold",
              "the map's keys are (decimal|double, but this is string)"),
          refusal("cast", "An integer cast to a timestamp", "use timestamp_millis"),
          refusal("cast", "An array, a map or a struct cast to a text", "use to_json"),
          refusal(
              "cast",
              "A date or a binary value cast to a number or a boolean",
              "from (date|binary) to (boolean|\\w*int|float|double|decimal)"),
          refusal(
              "cast",
              "a cast between a boolean and a timestamp",
              "from (boolean to timestamp|timestamp to boolean)"),
          Tolerance.of(
              "INTERVAL - days",
              "An interval as a value",
              d -> d.isRefusal() && String.valueOf(d.hive()).startsWith("interval_")));

  private static final List<Tolerance> COMPARISONS =
      List.of(
          value(
              COMPARING,
              "`true` and `false` in a text equal the booleans",
              d -> d.hasType(BOOLEAN::equals) && anyText(d, "(?i)^(true|false)$")),
          value(
              COMPARING,
              "is compared with a text digit by digit",
              d ->
                  d.hasType(type -> type == BIGINT || type instanceof DecimalType)
                      && anyText(d, "\\d{16}|NaN|Infinity")),
          value("<=>", "is never NULL", d -> d.hive() == null && d.hasType(Types::isText)),
          value(
              "<=> BETWEEN",
              "A decimal that overflows is a NULL like any other",
              d ->
                  d.hiveFails()
                      && d.hasType(DecimalType.class::isInstance)
                      && d.operands().contains(null)),
          value(
              "BETWEEN",
              "`BETWEEN` is its two comparisons",
              d ->
                  (d.hive() == null && d.operand(0) != null && d.operand(1) == null)
                      || mixesKinds(d)),
          value(
              "IN",
              "`IN` is its comparisons",
              d -> mixesKinds(d) || d.types().contains(new DecimalType(38, 0))),
          value(
              "IN", "can be false for NULL", d -> d.ours() == null && d.operands().contains(null)),
          value(
              "IN",
              "tells -0.0 from 0.0",
              d -> d.operands().stream().anyMatch(value -> "-0.0".equals(String.valueOf(value)))),
          value(
              "INTERVAL",
              "The calendar is the Gregorian one",
              d -> String.valueOf(d.ours()).compareTo("1584") < 0),
          value(
              "",
              "`sort_array` leaves its argument as it is",
              d -> SORTS_AN_OPERAND.matcher(d.trial().sql()).find()),
          value(
              "greatest least",
              "are NULL if a text cannot be converted",
              d -> d.ours() == null && mixesKinds(d)),
          value(
              "nullif",
              "`nullif` compares as `=` does",
              d -> !d.types().get(0).equals(d.types().get(1))));

  private static final List<Tolerance> CASTS =
      List.of(
          value(
              "cast",
              "A text with an offset or a zone is converted",
              d -> anyText(d, "^\\d{4}-.*:\\d\\d(\\.\\d+)? ?(Z|UTC|[+-]\\d\\d:\\d\\d|\\w+/\\w+)$")),
          value(
              "",
              "A time without seconds is read",
              d -> anyText(d, "^\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d$")),
          value(
              "",
              "A text that only begins like a time",
              d ->
                  d.ours() == null
                      && anyText(
                          d,
                          "^\\s*(\\d{1,3}-\\d+-\\d|\\d{4}-\\d+-\\d++(?![ T]([01]?\\d|2[0-3]):\\d\\d?:\\d\\d?(\\.\\d+)?$|$))")),
          value("", "outside the years 0 to 9999", d -> d.ours() == null && isFarAway(d.hive())),
          value(
              "cast",
              "outside the years 0 to 9999",
              d ->
                  d.ours() == null
                      && d.hive() instanceof LocalDateTime
                      && d.operand(0) instanceof Number seconds
                      && !(Math.abs(seconds.doubleValue()) < 6e10)),
          value("cast", "Seconds since 1970 count in", OperatorTolerances::isCastOfSeconds),
          value(
              "",
              "A decimal with more than 20 digits before its point",
              d -> d.hive() == null && d.operands().stream().anyMatch(OperatorTolerances::isHuge)),
          value("", "so is one with more than 18 after it", OperatorTolerances::isDueToRounding),
          value("cast", "is no hexadecimal number", d -> d.ours() == null && d.textHas(0, "^0x")),
          value("cast", "too small for a decimal is 0", d -> d.textHas(0, "e-\\d{3}$")),
          value(
              "cast",
              "A `char` has no padding",
              d -> d.types().get(0) instanceof CharType && d.ours() instanceof ByteBuffer),
          Tolerance.of(
              CHOOSING,
              "meets another type as a `string`",
              d ->
                  !d.isRefusal()
                      && d.hasType(type -> Types.isText(type) && type != STRING)
                      && (d.inType() ? "string".equals(d.ours()) : isCut(d))));

  static final List<Tolerance> ALL =
      Stream.of(REFUSALS, COMPARISONS, CASTS).flatMap(List::stream).toList();

  private OperatorTolerances() {}

  private static Tolerance refusal(String subjects, String words, String reason) {
    Pattern pattern = Pattern.compile(reason);
    return Tolerance.of(
        subjects, words, d -> d.isRefusal() && pattern.matcher(String.valueOf(d.ours())).find());
  }

  private static Tolerance value(String subjects, String words, Predicate<Difference> test) {
    return Tolerance.of(subjects, words, d -> d.inValue() && test.test(d));
  }

  private static boolean anyText(Difference difference, String regex) {
    return IntStream.range(0, difference.operands().size())
        .anyMatch(i -> difference.textHas(i, regex));
  }

  private static boolean mixesKinds(Difference difference) {
    return difference.hasType(Types::isText)
        && difference.hasType(type -> !Types.isText(type) && type != VOID);
  }

  private static boolean isCut(Difference difference) {
    return difference.ours() instanceof String whole
        && difference.hive() instanceof String part
        && whole.startsWith(part);
  }

  private static boolean isHuge(@Nullable Object value) {
    return value instanceof BigDecimal decimal && decimal.abs().compareTo(TWENTY_DIGITS) >= 0;
  }

  /** Hive rounds a decimal to 18 digits after the point before it makes a double of it. */
  private static boolean isDueToRounding(Difference difference) {
    return difference.ours() instanceof Number
        && !List.of("cast", "+", "-", "*", "/").contains(difference.trial().subject())
        && difference.operands().stream()
            .anyMatch(
                value ->
                    value instanceof BigDecimal decimal
                        && decimal.stripTrailingZeros().scale() > 18);
  }

  private static boolean isFarAway(@Nullable Object value) {
    return (value instanceof LocalDate date && Times.inRange(date) == null)
        || (value instanceof LocalDateTime time && Times.inRange(time) == null);
  }

  /** Hive's result must be ours, but for the zone's offset or for the fraction of a second. */
  private static boolean isCastOfSeconds(Difference difference) {
    if (difference.ours() instanceof LocalDateTime ours
        && difference.hive() instanceof LocalDateTime hive
        && difference.operand(0) instanceof Number) {
      LocalDateTime expected =
          LocalDateTime.ofInstant(hive.toInstant(ZoneOffset.UTC), SampleTable.ZONE);
      // Hive takes the binary fraction of a float or a double, and we take the digits that it
      // shows.
      Duration slack = Duration.ofMillis(difference.hasType(Types::isFloating) ? 1 : 0);
      return Duration.between(expected, ours).abs().compareTo(slack) <= 0;
    }
    if (difference.ours() instanceof Number ours
        && difference.hive() instanceof Number hive
        && difference.operand(0) instanceof LocalDateTime time) {
      int offset =
          ours instanceof BigDecimal
              ? SampleTable.ZONE.getRules().getOffset(time).getTotalSeconds()
              : 0;
      return Math.abs(hive.doubleValue() - offset - ours.doubleValue()) < 1;
    }
    return false;
  }
}
