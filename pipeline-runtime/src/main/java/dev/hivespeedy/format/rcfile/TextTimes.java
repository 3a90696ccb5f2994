package dev.hivespeedy.format.rcfile;

import static java.time.temporal.ChronoField.HOUR_OF_DAY;
import static java.time.temporal.ChronoField.NANO_OF_SECOND;

import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.DateTimeParseException;
import java.time.format.ResolverStyle;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Reads the times in text cells as Hive 3.1 and later do. */
final class TextTimes {
  private static final DateTimeFormatter DAY_AND_ANY_TIME =
      new DateTimeFormatterBuilder()
          .appendPattern("u-M-d[ H:m:s")
          .optionalStart()
          .appendFraction(NANO_OF_SECOND, 1, 9, true)
          .optionalEnd()
          .optionalEnd()
          .parseDefaulting(HOUR_OF_DAY, 0)
          .toFormatter(Locale.ROOT)
          .withResolverStyle(ResolverStyle.STRICT);

  private TextTimes() {}

  /** Returns null for text that is not a time, as Hive does. */
  static @Nullable LocalDateTime parse(String text) {
    try {
      return LocalDateTime.parse(text.strip().replace('T', ' '), DAY_AND_ANY_TIME);
    } catch (DateTimeParseException e) {
      return null;
    }
  }
}
