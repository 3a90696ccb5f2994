package dev.hivespeedy.sql.pattern;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_YEAR;
import static java.time.temporal.ChronoField.HOUR_OF_AMPM;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;
import static java.time.temporal.ChronoField.YEAR;

import dev.hivespeedy.sql.WorkBudget;
import dev.hivespeedy.sql.type.WrittenTime;
import java.text.Format;
import java.text.ParsePosition;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A pattern of java.time's DateTimeFormatter, with the names and the weeks of the United States.
 */
public final class TimePattern {
  private static final int MAX_LENGTH = 200;
  private static final int SHORTEST_MONTH = 28;
  private static final int NANO_DIGITS = 9;

  /** What a formatter's work counts as, for each character of its pattern. */
  private static final int STEPS_PER_LETTER = 10;

  /** A formatter indexes the names of all zones for each field that reads one. */
  private static final int STEPS_PER_ZONE_NAME = 1_000_000;

  private static final Pattern ZONE_NAME = Pattern.compile("[zv]++");
  private static final Pattern QUOTED = Pattern.compile("'[^']*+'");
  private static final Pattern QUOTED_OR_FRACTION = Pattern.compile(QUOTED + "|(S++)");
  private static final Pattern PERCENT_FIELD = Pattern.compile("%[YymdHi]");

  private final DateTimeFormatter formatter;
  private final Format parser;
  private final @Nullable DigitLayout layout;
  private final boolean completesDates;
  private final int steps;
  private final long stepsToCompile;

  private TimePattern(String pattern, DateTimeFormatterBuilder builder, boolean completesDates) {
    formatter = builder.toFormatter(Locale.US);
    parser = formatter.toFormat();
    layout = DigitLayout.of(pattern);
    steps = STEPS_PER_LETTER * pattern.length();
    long zoneNames = ZONE_NAME.matcher(unquoted(pattern)).results().count();
    stepsToCompile = (long) STEPS_PER_LETTER * steps + STEPS_PER_ZONE_NAME * zoneNames;
    this.completesDates = completesDates;
  }

  /**
   * Compiles a pattern as Hive does. It only reads texts that have a whole date.
   *
   * @throws IllegalArgumentException with its mistake
   */
  public static TimePattern ofHive(String pattern) {
    return new TimePattern(pattern, append(builderFor(pattern), pattern), false);
  }

  /**
   * Compiles a pattern for reading, as Spark does. A fraction may have fewer digits than the
   * pattern has letters, and what a date lacks is taken from January 1, 1970.
   *
   * @throws IllegalArgumentException with its mistake
   */
  public static TimePattern ofSpark(String pattern) {
    DateTimeFormatterBuilder builder = builderFor(pattern);
    if (StringUtils.containsAny(unquoted(pattern), "YWwFQq")) {
      throw new IllegalArgumentException("weeks and quarters cannot be read; the year is yyyy");
    }
    Matcher part = QUOTED_OR_FRACTION.matcher(pattern);
    int appended = 0;
    while (part.find()) {
      if (part.group(1) != null) {
        append(builder, pattern.substring(appended, part.start()))
            .appendFraction(NANO_OF_SECOND, 1, Math.min(part.group().length(), NANO_DIGITS), false);
        appended = part.end();
      }
    }
    return new TimePattern(pattern, append(builder, pattern.substring(appended)), true);
  }

  private static DateTimeFormatterBuilder builderFor(String pattern) {
    if (pattern.length() > MAX_LENGTH) {
      throw new IllegalArgumentException("it is longer than " + MAX_LENGTH + " characters");
    }
    if (PERCENT_FIELD.matcher(unquoted(pattern)).find()) {
      throw new IllegalArgumentException("write yyyy-MM-dd HH:mm:ss for %Y-%m-%d %H:%i:%s");
    }
    return new DateTimeFormatterBuilder().parseCaseInsensitive();
  }

  private static DateTimeFormatterBuilder append(DateTimeFormatterBuilder builder, String pattern) {
    try {
      return builder.appendPattern(pattern);
    } catch (RuntimeException e) {
      throw new IllegalArgumentException(
          e.getMessage() + ". Put letters that stand for themselves in single quotes", e);
    }
  }

  private static String unquoted(String pattern) {
    return QUOTED.matcher(pattern).replaceAll(" ");
  }

  /**
   * What it costs to compile the pattern, which a pattern that is no constant may need each time.
   */
  public long stepsToCompile() {
    return stepsToCompile;
  }

  /** Writes an instant. Gives null if it does not fit the pattern's widths. */
  public @Nullable String format(ZonedDateTime time, WorkBudget budget) {
    budget.spend(steps);
    String text = layout == null ? null : layout.format(time.toLocalDateTime());
    try {
      return text == null ? formatter.format(time) : text;
    } catch (DateTimeException tooWide) {
      return null;
    }
  }

  /** Writes a wall-clock time as it is, even if the zone's clocks skip it. */
  public @Nullable String format(LocalDateTime time, ZoneId zone, WorkBudget budget) {
    String text = layout == null ? null : layout.format(time);
    if (text != null) {
      return text;
    }
    ZonedDateTime zoned = time.atZone(zone);
    boolean isSkipped = !zoned.toLocalDateTime().equals(time);
    return format(isSkipped ? time.atZone(zone.getRules().getOffset(time)) : zoned, budget);
  }

  /** Gives null for a text that does not fit the pattern, or is no time. */
  public @Nullable WrittenTime parse(String text, WorkBudget budget) {
    budget.spend(steps);
    LocalDateTime quick = layout == null ? null : layout.parse(text);
    if (quick != null) {
      return new WrittenTime(quick, null);
    }
    ParsePosition position = new ParsePosition(0);
    if (!(parser.parseObject(text, position) instanceof TemporalAccessor parsed)
        || position.getIndex() < text.length()) {
      return null;
    }
    try {
      LocalDate date = dateOf(parsed, text);
      return date == null ? null : new WrittenTime(date.atTime(timeOf(parsed)), zoneOf(parsed));
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  private @Nullable LocalDate dateOf(TemporalAccessor parsed, String text) {
    LocalDate date = parsed.query(TemporalQueries.localDate());
    if (date != null) {
      // The time 24:00 may have moved the date on from the last day of a month.
      LocalDate day = date.getDayOfMonth() == 1 ? date.minusDays(1) : date;
      return isMovedBack(day, text) ? null : date;
    }
    if (!completesDates) {
      return null;
    }
    int year = get(parsed, YEAR, LocalDate.EPOCH.getYear());
    return parsed.isSupported(DAY_OF_YEAR)
        ? LocalDate.ofYearDay(year, parsed.get(DAY_OF_YEAR))
        : LocalDate.of(year, get(parsed, MONTH_OF_YEAR, 1), get(parsed, DAY_OF_MONTH, 1));
  }

  /** The formatter reads February 30 as the last day of February. */
  private boolean isMovedBack(LocalDate date, String text) {
    if (date.getDayOfMonth() < SHORTEST_MONTH) {
      return false;
    }
    TemporalAccessor written = formatter.parseUnresolved(text, new ParsePosition(0));
    return get(written, DAY_OF_MONTH, 1) > date.lengthOfMonth();
  }

  /** The formatter finds no time for the hours of {@code hh} without AM or PM, which are AM. */
  private static LocalTime timeOf(TemporalAccessor parsed) {
    LocalTime time = parsed.query(TemporalQueries.localTime());
    return time != null
        ? time
        : LocalTime.of(
            get(parsed, ChronoField.HOUR_OF_DAY, get(parsed, HOUR_OF_AMPM, 0)),
            get(parsed, MINUTE_OF_HOUR, 0),
            get(parsed, SECOND_OF_MINUTE, 0),
            get(parsed, NANO_OF_SECOND, 0));
  }

  private static @Nullable ZoneId zoneOf(TemporalAccessor parsed) {
    ZoneId offset = parsed.query(TemporalQueries.offset());
    return offset != null ? offset : parsed.query(TemporalQueries.zoneId());
  }

  private static int get(TemporalAccessor parsed, ChronoField field, int otherwise) {
    return parsed.isSupported(field) ? parsed.get(field) : otherwise;
  }
}
