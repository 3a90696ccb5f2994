package dev.hivespeedy.format.value;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.hivespeedy.format.bytes.Slice;
import java.time.Month;
import java.time.Year;
import java.util.regex.Pattern;

/**
 * Reads dates and times in the extended form of ISO 8601, such as 2021-05-29T13:00:00.5+09:00, and
 * its unambiguous variants: slashes in the date, a space before the offset, a zone's abbreviation,
 * and Go's {@code +0900 JST m=+0.5}.
 */
final class IsoTime {
  private static final int DAYS_FROM_YEAR_1_TO_1970 = 719_162;
  private static final int NANO_DIGITS = 9;
  private static final int MAX_OFFSET_HOURS = 18;

  private static final Pattern ABBREVIATION = Pattern.compile("Z|UT|[A-Za-z]{3,5}");

  /** Go adds the zone's name, or its offset again, and may add a monotonic clock's reading. */
  private static final Pattern AFTER_OFFSET =
      Pattern.compile(" ([A-Za-z]{3,5}|[+-]\\d{2,4})( m=[+-][\\d.]+)?");

  private byte[] bytes = {};
  private int at;
  private int end;
  private boolean wellFormed;

  /** Returns whether the text is a date and no more; if so, the clock is at its midnight. */
  boolean readDate(Slice text, WallClock clock) throws UnfitValueException {
    start(text);
    long seconds = date();
    if (!isComplete()) {
      return false;
    }
    clock.setLocal(seconds, 0);
    return true;
  }

  /** Returns whether the text is a date with a time; if so, the clock shows it. */
  boolean readTimestamp(Slice text, WallClock clock) throws UnfitValueException {
    start(text);
    long seconds = date();
    wellFormed &= take('T') || take(' ') || take('t');
    seconds += 3600L * number(2, 0, 23);
    wellFormed &= take(':');
    seconds += 60L * number(2, 0, 59);
    int nanos = 0;
    if (take(':')) {
      seconds += number(2, 0, 59);
      nanos = take('.') || take(',') ? fraction() : 0;
    }
    boolean local = at == end;
    if (!local && bytes[at] == ' ') {
      return wellFormed && readSpacedZone(seconds, nanos, clock);
    }
    int offset = local ? 0 : offset();
    if (!isComplete()) {
      return false;
    }
    if (local) {
      clock.setLocal(seconds, nanos);
    } else {
      clock.setInstant(seconds - offset, nanos);
    }
    return true;
  }

  /** Reads the rest of a timestamp from the space after its time. */
  private boolean readSpacedZone(long seconds, int nanos, WallClock clock)
      throws UnfitValueException {
    at++;
    if (at < end && (bytes[at] == '+' || bytes[at] == '-')) {
      int offset = offset();
      if (!wellFormed || (at < end && !AFTER_OFFSET.matcher(rest()).matches())) {
        return false;
      }
      clock.setInstant(seconds - offset, nanos);
      return true;
    }
    String name = rest();
    if (!ABBREVIATION.matcher(name).matches()) {
      return false;
    }
    clock.setInstant(seconds - ZoneNames.offsetOf(name, seconds, clock.zone()), nanos);
    return true;
  }

  private String rest() {
    return new String(bytes, at, end - at, ISO_8859_1);
  }

  private void start(Slice text) {
    bytes = text.array();
    at = text.from();
    end = text.to();
    wellFormed = true;
  }

  private boolean isComplete() {
    return wellFormed && at == end;
  }

  /** Reads a date, and gives its midnight in seconds from 1970. */
  private long date() {
    int year = number(4, 1, 9999);
    boolean leap = Year.isLeap(year);
    char separator = at < end && bytes[at] == '/' ? '/' : '-';
    wellFormed &= take(separator);
    Month month = Month.of(number(2, 1, 12));
    wellFormed &= take(separator);
    int daysIntoYear = month.firstDayOfYear(leap) - 1 + number(2, 1, month.length(leap)) - 1;
    long years = year - 1L;
    long days = 365 * years + years / 4 - years / 100 + years / 400 + daysIntoYear;
    return (days - DAYS_FROM_YEAR_1_TO_1970) * WallClock.SECONDS_PER_DAY;
  }

  private int fraction() {
    int first = at;
    int value = 0;
    while (at < end && at - first < NANO_DIGITS && Numeral.isDigit(bytes[at])) {
      value = value * 10 + (bytes[at++] - '0');
    }
    wellFormed &= at > first;
    return value * (int) Numeral.powerOfTen(NANO_DIGITS - (at - first));
  }

  /** Reads Z, +09, +0900 or +09:00, and gives the offset in seconds. */
  private int offset() {
    if (take('Z') || take('z')) {
      return 0;
    }
    boolean negative = take('-');
    wellFormed &= negative || take('+');
    int seconds = 3600 * number(2, 0, MAX_OFFSET_HOURS);
    if (take(':') || (at < end && bytes[at] != ' ')) {
      seconds += 60 * number(2, 0, 59);
    }
    return negative ? -seconds : seconds;
  }

  /**
   * Reads a number of exactly that many digits. If there is none in the range, it marks the text as
   * malformed and gives {@code min}.
   */
  private int number(int digits, int min, int max) {
    int value = 0;
    for (int i = 0; i < digits; i++) {
      wellFormed &= at < end && Numeral.isDigit(bytes[at]);
      value = wellFormed ? value * 10 + (bytes[at++] - '0') : min;
    }
    wellFormed &= value >= min && value <= max;
    return wellFormed ? value : min;
  }

  private boolean take(char expected) {
    boolean found = at < end && bytes[at] == expected;
    at += found ? 1 : 0;
    return found;
  }
}
