package dev.hivespeedy.sql.type;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import org.jspecify.annotations.Nullable;

/**
 * The shortcut for the texts that most times have: {@code 2024-03-01 10:15:30}, perhaps with a T, a
 * fraction and an offset. It gives null for any other text, which {@link Times} then reads.
 */
final class IsoText {
  private static final int DATE_LENGTH = "2024-03-01".length();
  private static final int TIME_LENGTH = "2024-03-01 10:15:30".length();
  private static final int OFFSET_LENGTH = "+01:00".length();

  private IsoText() {}

  /** Reads the date with which a text begins. */
  static @Nullable LocalDate date(String text) {
    if (text.length() < DATE_LENGTH || text.charAt(4) != '-' || text.charAt(7) != '-') {
      return null;
    }
    char next = text.length() == DATE_LENGTH ? ' ' : text.charAt(DATE_LENGTH);
    int century = twoDigits(text, 0);
    int year = twoDigits(text, 2);
    if ((next != ' ' && next != 'T') || century < 0 || year < 0) {
      return null;
    }
    try {
      return LocalDate.of(century * 100 + year, twoDigits(text, 5), twoDigits(text, 8));
    } catch (DateTimeException noSuchDay) {
      return null;
    }
  }

  static @Nullable WrittenTime time(String text) {
    if (text.length() < TIME_LENGTH || text.charAt(13) != ':' || text.charAt(16) != ':') {
      return null;
    }
    LocalDate date = date(text);
    if (date == null) {
      return null;
    }
    int end = TIME_LENGTH;
    int nanos = 0;
    if (text.startsWith(".", end)) {
      end++;
      for (int unit = 100_000_000; unit > 0 && isDigit(text, end); unit /= 10) {
        nanos += unit * (text.charAt(end++) - '0');
      }
    }
    try {
      LocalDateTime local =
          date.atTime(twoDigits(text, 11), twoDigits(text, 14), twoDigits(text, 17), nanos);
      if (end == text.length()) {
        return new WrittenTime(local, null);
      }
      ZoneOffset offset = offset(text, end);
      return offset == null ? null : new WrittenTime(local, offset);
    } catch (DateTimeException noSuchTime) {
      return null;
    }
  }

  private static @Nullable ZoneOffset offset(String text, int start) {
    if (text.length() == start + 1 && text.charAt(start) == 'Z') {
      return ZoneOffset.UTC;
    }
    return text.length() == start + OFFSET_LENGTH && text.charAt(start + 3) == ':'
        ? ZoneOffset.of(text.substring(start))
        : null;
  }

  /** Gives -1 unless both are digits. */
  private static int twoDigits(String text, int at) {
    return isDigit(text, at) && isDigit(text, at + 1)
        ? (text.charAt(at) - '0') * 10 + (text.charAt(at + 1) - '0')
        : -1;
  }

  private static boolean isDigit(String text, int at) {
    return at < text.length() && text.charAt(at) >= '0' && text.charAt(at) <= '9';
  }
}
