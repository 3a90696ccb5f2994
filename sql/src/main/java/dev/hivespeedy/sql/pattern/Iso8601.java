package dev.hivespeedy.sql.pattern;

import static java.time.temporal.ChronoField.DAY_OF_MONTH;
import static java.time.temporal.ChronoField.DAY_OF_WEEK;
import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.MINUTE_OF_HOUR;
import static java.time.temporal.ChronoField.MONTH_OF_YEAR;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;
import static java.time.temporal.ChronoField.SECOND_OF_MINUTE;

import dev.hivespeedy.sql.type.Times;
import dev.hivespeedy.sql.type.WrittenTime;
import java.text.Format;
import java.text.ParsePosition;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads what CAST reads, and ISO 8601's other forms: weeks, days of the year, and no separators.
 */
public final class Iso8601 {
  private static final List<Format> FORMS =
      Stream.of(
              pattern("uuuu[-MM[-dd]]")
                  .parseDefaulting(MONTH_OF_YEAR, 1)
                  .parseDefaulting(DAY_OF_MONTH, 1),
              pattern("uuuuMMdd"),
              pattern("uuuu-DDD"),
              pattern("")
                  .appendValue(IsoFields.WEEK_BASED_YEAR, 4)
                  .appendLiteral("-W")
                  .appendValue(IsoFields.WEEK_OF_WEEK_BASED_YEAR, 2)
                  .appendPattern("[-")
                  .appendValue(DAY_OF_WEEK, 1)
                  .optionalEnd()
                  .parseDefaulting(DAY_OF_WEEK, 1))
          .map(Iso8601::withTime)
          .toList();

  private Iso8601() {}

  private static DateTimeFormatterBuilder pattern(String pattern) {
    return new DateTimeFormatterBuilder().parseCaseInsensitive().appendPattern(pattern);
  }

  private static Format withTime(DateTimeFormatterBuilder date) {
    return date.appendPattern("['T'HH[[:]mm[[:]ss[")
        .appendFraction(NANO_OF_SECOND, 1, 9, true)
        .appendPattern("]]][XXX][X]]")
        .parseDefaulting(HOUR_OF_DAY, 0)
        .parseDefaulting(MINUTE_OF_HOUR, 0)
        .parseDefaulting(SECOND_OF_MINUTE, 0)
        .parseDefaulting(NANO_OF_SECOND, 0)
        .toFormatter(Locale.ROOT)
        .withResolverStyle(ResolverStyle.STRICT)
        .toFormat();
  }

  /** Gives null for a text that is no time. */
  public static @Nullable WrittenTime read(String text) {
    WrittenTime usual = Times.read(text);
    if (usual != null) {
      return usual;
    }
    String withPoint = text.trim().replace(',', '.');
    for (Format form : FORMS) {
      ParsePosition position = new ParsePosition(0);
      if (form.parseObject(withPoint, position) instanceof TemporalAccessor parsed
          && position.getIndex() == withPoint.length()) {
        return new WrittenTime(LocalDateTime.from(parsed), parsed.query(TemporalQueries.offset()));
      }
    }
    return null;
  }
}
