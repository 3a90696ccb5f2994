package dev.hivespeedy.e2e.expressions;

import static dev.hivespeedy.table.DataType.Primitive.BINARY;
import static dev.hivespeedy.table.DataType.Primitive.BOOLEAN;

import dev.hivespeedy.sql.type.Times;
import dev.hivespeedy.sql.type.Types;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.DecimalType;
import dev.hivespeedy.table.DataType.VarcharType;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The listed differences in the functions of times, numbers, arrays, maps and structs. */
final class TimeTolerances {
  private static final String OFFSET = "\\d:\\d\\d(\\.\\d+)? ?(Z|[+-]\\d\\d:?\\d\\d)$";
  private static final String BETWEEN_ZONES = "from_utc_timestamp to_utc_timestamp";

  private static final List<Tolerance> TIMES =
      List.of(
          refusal(
              "from_unixtime unix_timestamp date_format",
              "A constant pattern that is not valid",
              "the pattern of"),
          value(
              "unix_timestamp",
              "February 30 gives NULL",
              d -> d.ours() == null && d.textHas(0, "-02-30")),
          value(
              "unix_timestamp",
              "An offset that the pattern reads always counts",
              d -> d.textHas(0, "^[\\d-]{10} [+-]\\d{4}$|^2024-10-27T02:.*\\+01:00$")),
          value("unix_timestamp", "`hh` without `a`", d -> d.textHas(1, "hh[^a]*$")),
          value(
              "date_format hour minute second months_between",
              "A text with `Z` or an offset is converted",
              d -> d.textHas(0, OFFSET) || d.textHas(1, OFFSET)),
          value(
              "add_months",
              "a text's `Z` or offset counts",
              d -> d.operands().size() == 3 && d.textHas(0, OFFSET)),
          value(BETWEEN_ZONES, "A text's own `Z` or offset counts", d -> d.textHas(0, OFFSET)),
          value(
              BETWEEN_ZONES,
              "A float counts as it is written",
              d ->
                  d.operand(0) instanceof Float seconds
                      && d.ours() instanceof LocalDateTime ours
                      && d.hive() instanceof LocalDateTime hive
                      && Duration.between(ours, hive).abs().toNanos() <= Math.ulp(seconds) * 1e9),
          value(
              BETWEEN_ZONES,
              "outside the years 0 to 9999",
              d -> d.ours() == null && size(d.operand(0)) > 1e15),
          value(
              "add_months next_day",
              "outside the years 0 to 9999",
              d -> d.ours() == null && (d.textHas(0, "^0001") || leavesTheYears(d))),
          value("date_format", "A time that the zone's clocks skip", d -> isSkipped(d.operand(0))),
          value(
              "year add_months datetime_legacy_hybrid_calendar",
              "The year 0 is 0",
              d -> String.valueOf(d.ours()).matches("0|0000-.*")),
          value(
              "months_between",
              "`rounded` may come from the row",
              d -> d.operands().size() == 3 && !Boolean.TRUE.equals(d.operand(2))),
          value(
              "trunc",
              "It takes `WEEK`, and a unit in lower case",
              d -> d.hive() == null && d.textHas(1, "WEEK|[a-z]")));

  private static final List<Tolerance> NUMBERS =
      List.of(
          value("floor ceil", "more than 53 bits", d -> isBigint(d.operand(0), 0x1p53)),
          value("sign", "The sign of NaN", d -> isNaN(d.ours())),
          value("pmod", "A divisor near the limit of its type", TimeTolerances::hasLargeDivisor),
          value(
              "conv",
              "With the highest set, Hive errs",
              d -> d.hive() instanceof String text && text.contains("\0")),
          value(
              "conv",
              "texts of more than 64 characters",
              d ->
                  d.hiveFails()
                      && (d.textHas(0, ".{65}") || String.valueOf(d.ours()).length() > 64)),
          value("conv", "A number beyond 64 bits", TimeTolerances::hasAllBitsSet),
          value("width_bucket", "NaN gives NULL", d -> d.ours() == null && !d.hiveFails()),
          value(
              "width_bucket",
              "Large integers and decimals give the right bucket",
              d ->
                  !d.hasType(Types::isFloating)
                      && (d.types().contains(new DecimalType(38, 0))
                          || d.operands().stream().anyMatch(operand -> size(operand) > 1e8))),
          value(
              "trunc",
              "A double is cut as it is written",
              d ->
                  d.operand(0) instanceof Double number
                      && Double.isFinite(number)
                      && d.operand(1) instanceof Long digits
                      && BigDecimal.valueOf(number).scale() <= digits
                      && number.equals(d.ours())),
          value(
              "trunc",
              "A result of more than 18 digits",
              d ->
                  size(d.operand(0)) * Math.pow(10, d.operand(1) instanceof Long n ? n : 0)
                      >= 0x1p63),
          value(
              "trunc",
              "NULL as the digits gives NULL",
              d -> d.ours() == null && d.operands().size() == 2 && d.operand(1) == null),
          value(
              "trunc",
              "NaN and the infinities stay",
              d ->
                  d.hiveFails()
                      && d.ours() instanceof Number number
                      && !Double.isFinite(number.doubleValue())),
          refusal("trunc", "The digits for a decimal must be a constant", "must be a constant"));

  private static final List<Tolerance> CONTAINERS =
      List.of(
          Tolerance.of("array", "nothing but NULL fits any type", TimeTolerances::hasVoidForString),
          Tolerance.of("map", "all NULL fit any type", TimeTolerances::hasVoidForString),
          Tolerance.of(
              "array map",
              "meets another type as a `string`",
              d ->
                  !d.isRefusal()
                      && d.hasType(type -> type instanceof CharType || type instanceof VarcharType)
                      && d.hasType(type -> !Types.isText(type))),
          value("map", "whose key is NULL is left out", TimeTolerances::lacksOnlyTheNullKey),
          refusal("struct named_struct", "It needs at least one field", "needs a field"),
          refusal("named_struct", "A name is a text", "must be a constant text|twice"),
          refusal("sort_array_by", "each must be a field's", "have no field|must be a constant"),
          value("array_append", "to an empty array too", d -> List.of().equals(d.operand(0))),
          value(
              "array_append",
              "It takes the result of any function",
              d -> d.hiveFails() && String.valueOf(d.hive()).contains("ClassCastException")),
          value(
              "array_distinct array_remove array_union array_intersect array_except",
              "NaN equals NaN",
              d -> Answer.show(d.operands()).matches(".*[\\[ ](NaN|-0\\.0)[,\\]].*")),
          value(
              "array_remove",
              "It finds a text that a function gave",
              d ->
                  d.operand(1) instanceof String text
                      && d.trial().sql().contains(", (`")
                      && d.hive() instanceof List<?> kept
                      && kept.equals(d.operand(0))
                      && kept.stream()
                          .filter(item -> !text.equals(item))
                          .toList()
                          .equals(d.ours())),
          value(
              "array_min array_max",
              "It compares items as `sort_array` does",
              d ->
                  Types.isContainer(d.types().get(0).children().get(0))
                      || (size(d.ours()) == 0 && size(d.hive()) == 0)),
          value(
              "array_slice",
              "The sum of the start and the length cannot overflow",
              d -> size(d.operand(1)) + size(d.operand(2)) > Integer.MAX_VALUE),
          value(
              "array_slice",
              "gives NULL for an empty array too",
              d ->
                  d.ours() == null
                      && List.of().equals(d.operand(0))
                      && (d.operand(1) == null || d.operand(2) == null)),
          value(
              "array_join",
              "is written as CAST writes it",
              d ->
                  d.hasType(type -> type == BOOLEAN || type instanceof DecimalType)
                      || d.hasType(
                          type ->
                              type.contains(BINARY)
                                  || type.withDescendants().anyMatch(CharType.class::isInstance))));

  static final List<Tolerance> ALL =
      Stream.of(TIMES, NUMBERS, CONTAINERS).flatMap(List::stream).toList();

  private TimeTolerances() {}

  private static Tolerance value(String subjects, String words, Predicate<Difference> test) {
    return Tolerance.of(subjects, words, d -> d.inValue() && test.test(d));
  }

  private static Tolerance refusal(String subjects, String words, String reason) {
    return Tolerance.of(
        subjects,
        words,
        d -> d.isRefusal() && String.valueOf(d.ours()).matches(".*(" + reason + ").*"));
  }

  /** A number without its sign, and NaN for any other value. */
  private static double size(@Nullable Object value) {
    return value instanceof Number number ? Math.abs(number.doubleValue()) : Double.NaN;
  }

  private static boolean isNaN(@Nullable Object value) {
    return value instanceof Number number && Double.isNaN(number.doubleValue());
  }

  private static boolean isBigint(@Nullable Object value, double least) {
    return value instanceof Long && size(value) >= least;
  }

  private static boolean isSkipped(@Nullable Object value) {
    Object time =
        value instanceof String text ? Times.parseTimestamp(text, SampleTable.ZONE) : value;
    return time instanceof LocalDateTime local
        && SampleTable.ZONE.getRules().getValidOffsets(local).isEmpty();
  }

  private static boolean leavesTheYears(Difference difference) {
    return size(difference.operand(1)) > 20_000
        || (difference.operand(0) instanceof LocalDate date && date.getYear() == 9999);
  }

  /** Hive adds the divisor to the remainder, which needs twice the room. */
  private static boolean hasLargeDivisor(Difference difference) {
    return difference.operand(1) instanceof BigDecimal decimal
        ? decimal.precision() == DecimalType.MAX_PRECISION
        : isBigint(difference.operand(1), Integer.MAX_VALUE / 2.0);
  }

  private static boolean hasAllBitsSet(Difference difference) {
    return difference.ours() instanceof String text
        && difference.operand(2) instanceof Long base
        && text.equalsIgnoreCase(base < 0 ? "-1" : Long.toUnsignedString(-1, base.intValue()))
        && String.valueOf(difference.operand(0)).length() > 12;
  }

  private static boolean hasVoidForString(Difference difference) {
    return difference.inType()
        && String.valueOf(difference.ours()).replace("void", "string").equals(difference.hive());
  }

  private static boolean lacksOnlyTheNullKey(Difference difference) {
    if (!(difference.hive() instanceof Map<?, ?> hive)) {
      return false;
    }
    Map<?, ?> rest = new HashMap<>(hive);
    rest.remove(null);
    return Answer.show(rest).equals(Answer.show(difference.ours()));
  }
}
