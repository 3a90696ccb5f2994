package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.regex.Pattern;

/** A time as a number of units since 1970. */
enum EpochFormat implements TimeFormat {
  SECONDS("epochSeconds", 9),
  MILLIS("epochMillis", 6),
  MICROS("epochMicros", 3),
  NANOS("epochNanos", 0);

  private static final int NANOS_PER_SECOND = 1_000_000_000;

  /** The number of digits of a time in the year 9999, in nanoseconds. */
  private static final int MAX_DIGITS = 21;

  private static final int MAX_UNSIGNED_DIGITS = 19;

  /** The number of digits of a time from 2001 to 2286, in milliseconds. */
  private static final int USUAL_MILLIS_DIGITS = 13;

  /**
   * The digits of yyyyMMddHHmm or yyyyMMddHHmmss, which as milliseconds are in 1976 or after 2572.
   */
  private static final Pattern COMPACT_TIME =
      Pattern.compile(
          "(19|20)\\d\\d(0[1-9]|1[0-2])(0[1-9]|[12]\\d|3[01])([01]\\d|2[0-3])([0-5]\\d){1,2}");

  private final String spelling;

  /** How many decimals of the unit make a nanosecond. */
  private final int decimals;

  EpochFormat(String spelling, int decimals) {
    this.spelling = spelling;
    this.decimals = decimals;
  }

  /**
   * Refuses a number that is likely not a count of milliseconds, for a column with no format. The
   * seconds of any time up to the year 5138 would land between November 1966 and March 1973.
   */
  static void requireMillis(Numeral numeral) throws UnfitValueException {
    long digits = numeral.magnitude();
    if (digits == USUAL_MILLIS_DIGITS || numeral.digits() == 0) {
      return;
    }
    if (digits < USUAL_MILLIS_DIGITS - 1) {
      throw new UnfitValueException(
          "as milliseconds, this number falls between 1966 and 1973; set format: epochSeconds, or"
              + " epochMillis if that is meant");
    }
    if (digits > USUAL_MILLIS_DIGITS + 2) {
      throw new UnfitValueException(
          "as milliseconds, this number falls outside the years 1 to 9999; set format: epochMicros"
              + " or epochNanos");
    }
    if (!numeral.isNegative()
        && numeral.endsWithin(0)
        && COMPACT_TIME.matcher(Long.toString(numeral.scaled(0))).matches()) {
      throw new UnfitValueException(
          "this number may be milliseconds or a date and time; set format to epochMillis, or to a"
              + " pattern such as yyyyMMddHHmmss");
    }
  }

  /** Sets the clock to a numeral that was just parsed from {@code text}. */
  void read(Numeral numeral, Slice text, WallClock clock) throws UnfitValueException {
    long digits = numeral.magnitude() + decimals;
    if (digits > MAX_DIGITS) {
      throw WallClock.outOfRange();
    }
    long seconds;
    long nanos;
    if (digits <= MAX_UNSIGNED_DIGITS) {
      requireWholeNanos(numeral.endsWithin(decimals));
      long total = numeral.scaled(decimals);
      seconds = (total >>> 1) / (NANOS_PER_SECOND / 2);
      nanos = total - seconds * NANOS_PER_SECOND;
    } else {
      BigDecimal total = numeral.toBigDecimal(text, 2 * MAX_DIGITS).abs().movePointRight(decimals);
      requireWholeNanos(total.stripTrailingZeros().scale() <= 0);
      BigInteger[] parts =
          total.toBigInteger().divideAndRemainder(BigInteger.valueOf(NANOS_PER_SECOND));
      seconds = parts[0].longValue();
      nanos = parts[1].longValue();
    }
    if (!numeral.isNegative()) {
      clock.setInstant(seconds, (int) nanos);
    } else if (nanos == 0) {
      clock.setInstant(-seconds, 0);
    } else {
      clock.setInstant(-seconds - 1, (int) (NANOS_PER_SECOND - nanos));
    }
  }

  private static void requireWholeNanos(boolean whole) throws UnfitValueException {
    if (!whole) {
      throw new UnfitValueException("finer than a nanosecond");
    }
  }

  @Override
  public String toString() {
    return spelling;
  }
}
