package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;

/** A time as a number of units since 1970. */
enum EpochFormat implements TimeFormat {
  SECONDS("epochSeconds", 9),
  MILLIS("epochMillis", 6),
  MICROS("epochMicros", 3),
  NANOS("epochNanos", 0);

  private static final int NANOS_PER_SECOND = 1_000_000_000;

  /** The nanoseconds of the year 9999 have so many digits. */
  private static final int MAX_DIGITS = 21;

  private static final int MAX_UNSIGNED_DIGITS = 19;

  private final String spelling;

  /** How many decimals of the unit make a nanosecond. */
  private final int decimals;

  EpochFormat(String spelling, int decimals) {
    this.spelling = spelling;
    this.decimals = decimals;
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
