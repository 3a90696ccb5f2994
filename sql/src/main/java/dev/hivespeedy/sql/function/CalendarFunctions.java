package dev.hivespeedy.sql.function;

import static dev.hivespeedy.sql.function.BuiltIn.named;
import static dev.hivespeedy.sql.function.Parameter.date;
import static dev.hivespeedy.sql.function.Parameter.integer;
import static dev.hivespeedy.sql.function.Parameter.text;
import static dev.hivespeedy.sql.function.Parameter.timestamp;
import static dev.hivespeedy.sql.function.Parameter.truth;
import static dev.hivespeedy.sql.function.Result.DATE;
import static dev.hivespeedy.sql.function.Result.DOUBLE;
import static dev.hivespeedy.sql.function.Result.INT;
import static dev.hivespeedy.sql.function.Result.STRING;
import static dev.hivespeedy.sql.function.Result.TIMESTAMP;
import static dev.hivespeedy.sql.function.TimeFunctions.BAD_PATTERN;
import static dev.hivespeedy.sql.function.TimeFunctions.OFFSET_IN_TEXT;
import static dev.hivespeedy.sql.function.TimeFunctions.PATTERN;
import static java.time.temporal.TemporalAdjusters.lastDayOfMonth;
import static java.time.temporal.TemporalAdjusters.next;

import dev.hivespeedy.sql.pattern.TimePattern;
import dev.hivespeedy.sql.type.Times;
import dev.hivespeedy.table.DataType.Primitive;
import java.math.RoundingMode;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalField;
import java.time.temporal.WeekFields;
import java.util.Calendar;
import java.util.EnumSet;
import java.util.GregorianCalendar;
import java.util.List;
import java.util.Locale;
import java.util.TimeZone;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The fields of dates and times, and the arithmetic of days and months. No zone has a part in it.
 */
final class CalendarFunctions {
  static final String OUT_OF_RANGE = "A result outside the years 0 to 9999 is NULL.";
  private static final String YEAR_ZERO = "The year 0 is 0. Hive gives 1.";

  /** More days or months than this lead out of range from any date. */
  private static final long MAX_DISTANCE = 10_000_000;

  private static final int SECONDS_PER_DAY = 86_400;
  private static final double SECONDS_PER_MONTH = 31.0 * SECONDS_PER_DAY;
  private static final int MONTH_DIGITS = 8;

  private static final List<BuiltIn> FIELDS =
      List.of(
          ofDate(named("year"), "the year", ChronoField.YEAR).differs(YEAR_ZERO),
          ofDate(named("quarter"), "the quarter, from 1 to 4", IsoFields.QUARTER_OF_YEAR),
          ofDate(named("month"), "the month, from 1 to 12", ChronoField.MONTH_OF_YEAR),
          ofDate(named("weekofyear"), "the week by ISO 8601", IsoFields.WEEK_OF_WEEK_BASED_YEAR),
          ofDate(named("day", "dayofmonth"), "the day of the month", ChronoField.DAY_OF_MONTH),
          ofDate(
              named("dayofweek"),
              "the day of the week, from 1 for Sunday to 7 for Saturday",
              WeekFields.SUNDAY_START.dayOfWeek()),
          ofTime("hour", ChronoField.HOUR_OF_DAY),
          ofTime("minute", ChronoField.MINUTE_OF_HOUR),
          ofTime("second", ChronoField.SECOND_OF_MINUTE));

  private static final List<BuiltIn> ARITHMETIC =
      List.of(
          named("date_add")
              .does("Gives the date so many days later.")
              .differs(OUT_OF_RANGE)
              .takes(date("date"), integer("days"), DATE, (call, date, n) -> plusDays(date, n)),
          named("date_sub")
              .does("Gives the date so many days earlier.")
              .differs(OUT_OF_RANGE)
              .takes(date("date"), integer("days"), DATE, (call, date, n) -> plusDays(date, -n)),
          named("datediff")
              .does("Counts the days from the start to the end.")
              .takes(
                  date("end"),
                  date("start"),
                  INT,
                  (call, end, start) -> ChronoUnit.DAYS.between(start, end)),
          named("add_months")
              .does(
                  "Writes the date so many months later. The last day of a month leads to the last day of a month.")
              .differs(
                  "With a pattern, a text's `Z` or offset counts, as it does in `date_format`.")
              .differs(YEAR_ZERO)
              .differs("The pattern is that of `date_format`. Hive takes a `SimpleDateFormat`.")
              .differs(BAD_PATTERN)
              .differs(OUT_OF_RANGE)
              .takes(
                  date("date"),
                  integer("months"),
                  STRING,
                  (call, date, months) -> textOf(plusMonths(date, months)))
              .takes(
                  timestamp("time"),
                  integer("months"),
                  PATTERN.constant(),
                  STRING,
                  CalendarFunctions::formatMonthsLater),
          named("months_between")
              .does(
                  "Counts the months from the start to the end. The fraction is that of a month of 31 days, and has 8 digits unless `rounded` is false.")
              .differs(OFFSET_IN_TEXT)
              .differs("`rounded` may come from the row. Hive then ignores it.")
              .takes(
                  timestamp("end"),
                  timestamp("start"),
                  truth("rounded").orElse(true),
                  DOUBLE,
                  (call, end, start, rounded) -> monthsBetween(end, start, rounded)),
          named("last_day")
              .does("Writes the last day of a date's month.")
              .takes(date("date"), STRING, (call, date) -> textOf(date.with(lastDayOfMonth()))),
          named("next_day")
              .does(
                  "Writes the first later date that is this day of the week, such as `MO`, `Mon` or `Monday`.")
              .differs("A constant day that is not known is a mistake in the expression.")
              .differs(OUT_OF_RANGE)
              .takes(
                  date("date"),
                  text("day").prepared(CalendarFunctions::dayNamed).lenient(),
                  STRING,
                  (call, date, day) -> textOf(Times.inRange(date.with(next(day))))),
          named("date_trunc")
              .does(
                  "Cuts a time back to the start of its `year`, `quarter`, `month`, `week`, `day`, `hour`, `minute`, `second`, `millisecond` or `microsecond`. A week starts on Monday.")
              .notInHive()
              .takes(
                  unitDownTo(CalendarUnit.MICROSECOND),
                  timestamp("time"),
                  TIMESTAMP,
                  (call, unit, time) -> unit.start(time)),
          named("datetime_legacy_hybrid_calendar")
              .does("Gives a day before October 15, 1582 the date that the Julian calendar has.")
              .differs(YEAR_ZERO)
              .differs("The result is NULL for a February 29 that only the Julian calendar has.")
              .takes(
                  Parameter.<LocalDate>converting(
                      "date", Primitive.DATE, type -> type == Primitive.DATE),
                  DATE,
                  (call, date) -> inHybridCalendar(date))
              .takes(
                  timestamp("time"),
                  TIMESTAMP,
                  (call, time) -> {
                    LocalDate date = inHybridCalendar(time.toLocalDate());
                    return date == null ? null : time.with(date);
                  }));

  static final List<BuiltIn> ALL =
      Stream.of(
              FIELDS.stream(),
              ARITHMETIC.stream(),
              EnumSet.range(CalendarUnit.YEAR, CalendarUnit.SECOND).stream()
                  .map(CalendarFunctions::floorTo))
          .flatMap(functions -> functions)
          .toList();

  private CalendarFunctions() {}

  static Parameter<CalendarUnit> unitDownTo(CalendarUnit smallest) {
    return text("unit").prepared(name -> CalendarUnit.named(name, smallest)).lenient();
  }

  private static BuiltIn ofDate(BuiltIn function, String what, TemporalField field) {
    return function
        .does("Gives " + what + ".")
        .takes(date("date"), INT, (call, date) -> date.getLong(field));
  }

  private static BuiltIn ofTime(String name, TemporalField field) {
    return named(name)
        .does("Gives the " + name + " of a time.")
        .differs(OFFSET_IN_TEXT)
        .takes(timestamp("time"), INT, (call, time) -> time.getLong(field));
  }

  private static BuiltIn floorTo(CalendarUnit unit) {
    String name = unit.name().toLowerCase(Locale.ROOT);
    return named("floor_" + name)
        .does(
            "Cuts a time back to the start of its " + name + ", as `FLOOR(time TO " + unit + ")`.")
        .takes(timestamp("time"), TIMESTAMP, (call, time) -> unit.start(time));
  }

  private static @Nullable String textOf(@Nullable LocalDate date) {
    return date == null ? null : date.toString();
  }

  private static boolean isTooFar(long distance) {
    return distance < -MAX_DISTANCE || distance > MAX_DISTANCE;
  }

  private static @Nullable LocalDate plusDays(LocalDate date, long days) {
    return isTooFar(days) ? null : Times.inRange(date.plusDays(days));
  }

  private static @Nullable LocalDate plusMonths(LocalDate date, long months) {
    if (isTooFar(months)) {
      return null;
    }
    LocalDate later = date.plusMonths(months);
    return Times.inRange(endsMonth(date) ? later.with(lastDayOfMonth()) : later);
  }

  private static @Nullable String formatMonthsLater(
      Call call, LocalDateTime time, long months, TimePattern pattern) {
    LocalDate later = plusMonths(time.toLocalDate(), months);
    return later == null ? null : pattern.format(time.with(later), ZoneOffset.UTC, call.budget());
  }

  private static boolean endsMonth(LocalDate date) {
    return date.getDayOfMonth() == date.lengthOfMonth();
  }

  private static double monthsBetween(LocalDateTime end, LocalDateTime start, boolean rounded) {
    long whole =
        end.getLong(ChronoField.PROLEPTIC_MONTH) - start.getLong(ChronoField.PROLEPTIC_MONTH);
    int days = end.getDayOfMonth() - start.getDayOfMonth();
    if (days == 0 || (endsMonth(end.toLocalDate()) && endsMonth(start.toLocalDate()))) {
      return (double) whole;
    }
    int seconds = end.toLocalTime().toSecondOfDay() - start.toLocalTime().toSecondOfDay();
    double months = whole + (days * SECONDS_PER_DAY + seconds) / SECONDS_PER_MONTH;
    return rounded ? Rounding.of(months, MONTH_DIGITS, RoundingMode.HALF_UP) : months;
  }

  private static DayOfWeek dayNamed(String name) {
    String upper = LetterCase.upper(name);
    boolean isShort = upper.length() == 2 || upper.length() == 3;
    for (DayOfWeek day : DayOfWeek.values()) {
      if (isShort ? day.name().startsWith(upper) : day.name().equals(upper)) {
        return day;
      }
    }
    throw new IllegalArgumentException("write a day of the week as MO, Mon or Monday");
  }

  private static @Nullable LocalDate inHybridCalendar(LocalDate date) {
    Calendar hybrid = new GregorianCalendar(TimeZone.getTimeZone(ZoneOffset.UTC), Locale.ROOT);
    hybrid.setTimeInMillis(date.atStartOfDay(ZoneOffset.UTC).toInstant().toEpochMilli());
    try {
      return LocalDate.of(
          hybrid.get(Calendar.ERA) == GregorianCalendar.BC ? 0 : hybrid.get(Calendar.YEAR),
          hybrid.get(Calendar.MONTH) + 1,
          hybrid.get(Calendar.DAY_OF_MONTH));
    } catch (DateTimeException onlyJulian) {
      return null;
    }
  }
}
