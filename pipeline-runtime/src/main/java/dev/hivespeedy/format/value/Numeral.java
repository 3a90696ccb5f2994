package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import java.math.BigDecimal;
import java.math.BigInteger;

/**
 * A decimal number as it is written: {@code digits} times ten to the {@code exponent}. Its cost is
 * linear in the text, whatever the number of digits or the exponent.
 */
final class Numeral {
  /** This many digits always fit an unsigned long. */
  private static final int MAX_DIGITS = 19;

  /** Exponents are capped here. No record has this many digits, so the cap changes no result. */
  private static final long MAX_EXPONENT = 1_000_000_000;

  private static final long[] POWERS_OF_TEN = new long[MAX_DIGITS + 1];

  static {
    POWERS_OF_TEN[0] = 1;
    for (int i = 1; i <= MAX_DIGITS; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1] * 10;
    }
  }

  private boolean negative;
  private long digits;
  private int digitCount;
  private long exponent;
  private boolean truncated;

  static long powerOfTen(int exponent) {
    return POWERS_OF_TEN[exponent];
  }

  /** The value of 1 to 18 digits with no sign, point or exponent, as most integers are; else -1. */
  static long plainDigits(Slice text) {
    if (text.isEmpty() || text.length() >= MAX_DIGITS) {
      return -1;
    }
    byte[] bytes = text.array();
    long value = 0;
    for (int i = text.from(); i < text.to(); i++) {
      if (!isDigit(bytes[i])) {
        return -1;
      }
      value = value * 10 + (bytes[i] - '0');
    }
    return value;
  }

  /** Takes JSON's numbers, and also {@code +7}, {@code 007}, {@code .5} and {@code 5.}. */
  boolean parse(Slice text) {
    byte[] bytes = text.array();
    int end = text.to();
    int start = afterSign(bytes, text.from(), end);
    negative = start > text.from() && bytes[start - 1] == '-';
    digits = 0;
    digitCount = 0;
    exponent = 0;
    truncated = false;
    int i = readDigits(bytes, start, end);
    boolean hasDigits = i > start;
    if (i < end && bytes[i] == '.') {
      int fraction = i + 1;
      i = readDigits(bytes, fraction, end);
      exponent -= i - fraction;
      hasDigits |= i > fraction;
    }
    return hasDigits && (i == end || readExponent(bytes, i, end));
  }

  private int readDigits(byte[] bytes, int from, int end) {
    long value = digits;
    int i = from;
    while (value == 0 && i < end && bytes[i] == '0') {
      i++;
    }
    int firstKept = i;
    int stop = Math.min(end, i + MAX_DIGITS - digitCount);
    for (; i < stop && isDigit(bytes[i]); i++) {
      value = value * 10 + (bytes[i] - '0');
    }
    digits = value;
    digitCount += i - firstKept;
    return digitCount == MAX_DIGITS ? dropDigits(bytes, i, end) : i;
  }

  /** Passes over the digits beyond the 19 that are kept. */
  private int dropDigits(byte[] bytes, int from, int end) {
    int i = from;
    for (; i < end && isDigit(bytes[i]); i++) {
      exponent++;
      truncated |= bytes[i] != '0';
    }
    return i;
  }

  private boolean readExponent(byte[] bytes, int at, int end) {
    int start = afterSign(bytes, at + 1, end);
    long value = 0;
    int i = start;
    for (; i < end && isDigit(bytes[i]); i++) {
      value = Math.min(value * 10 + (bytes[i] - '0'), MAX_EXPONENT);
    }
    exponent += bytes[start - 1] == '-' ? -value : value;
    return (bytes[at] == 'e' || bytes[at] == 'E') && i > start && i == end;
  }

  private static int afterSign(byte[] bytes, int at, int end) {
    return at < end && (bytes[at] == '-' || bytes[at] == '+') ? at + 1 : at;
  }

  static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  boolean isNegative() {
    return negative;
  }

  /** The first 19 significant digits, unsigned. */
  long digits() {
    return digits;
  }

  long exponent() {
    return exponent;
  }

  /** Whether {@link #digits} is all of them, and at most {@code max}. */
  boolean hasDigitsUpTo(long max) {
    return !truncated && digits >= 0 && digits <= max;
  }

  /** The number of digits before the point: 3 for 123, -1 for 0.05, and the least int for zero. */
  long magnitude() {
    return digits == 0 ? Integer.MIN_VALUE : digitCount + exponent;
  }

  /**
   * Whether all decimals after the first {@code scale} are zero. It is false if the number has more
   * than 19 significant digits.
   */
  boolean endsWithin(int scale) {
    long excess = -exponent - scale;
    return !truncated
        && (excess <= 0
            || digits == 0
            || (excess < MAX_DIGITS && remainder(digits, POWERS_OF_TEN[(int) excess]) == 0));
  }

  /**
   * The absolute value times ten to the {@code scale}, without its fraction, as an unsigned number.
   * The magnitude plus the scale must be at most 19.
   */
  long scaled(int scale) {
    long shift = exponent + scale;
    if (digits == 0 || shift <= -MAX_DIGITS) {
      return 0;
    }
    return shift >= 0
        ? digits * POWERS_OF_TEN[(int) shift]
        : quotient(digits, POWERS_OF_TEN[(int) -shift]);
  }

  private static long quotient(long unsigned, long divisor) {
    return unsigned >= 0 ? unsigned / divisor : Long.divideUnsigned(unsigned, divisor);
  }

  private static long remainder(long unsigned, long divisor) {
    return unsigned - quotient(unsigned, divisor) * divisor;
  }

  /**
   * The number just parsed from {@code text}, cut off after {@code maxDigits} significant digits.
   */
  BigDecimal toBigDecimal(Slice text, int maxDigits) {
    StringBuilder kept = new StringBuilder();
    for (int i = text.from(); i < text.to() && kept.length() < maxDigits; i++) {
      byte next = text.array()[i];
      if (next == 'e' || next == 'E') {
        break;
      }
      if (isDigit(next) && (next != '0' || !kept.isEmpty())) {
        kept.append((char) next);
      }
    }
    BigInteger unscaled = new BigInteger(kept.toString());
    return new BigDecimal(
        negative ? unscaled.negate() : unscaled, Math.toIntExact(kept.length() - magnitude()));
  }
}
