package dev.hivespeedy.sql.type;

import static dev.hivespeedy.table.DataType.Primitive.BIGINT;
import static dev.hivespeedy.table.DataType.Primitive.INT;
import static dev.hivespeedy.table.DataType.Primitive.SMALLINT;

import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.DecimalType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Reads numbers from text, and fits them into their types, as Hive's CAST does. */
public final class Numbers {
  /** Digits beyond these cannot change a decimal, which has 38 on either side of its point. */
  private static final int SIGNIFICANT_DIGITS = 80;

  private static final Pattern DECIMAL =
      Pattern.compile("([+-]?)(?=\\.?\\d)0*+(\\d*+)(?:\\.(\\d*+))?(?:[eE]([+-]?\\d{1,9}))?");
  private static final Pattern DOUBLE_TEXT =
      Pattern.compile("[+-]?(?:NaN|Infinity|(?=\\.?\\d)\\d*+\\.?\\d*+(?:[eE][+-]?\\d++)?[dDfF]?)");

  private Numbers() {}

  /** Keeps the low bits that an integer type has, which is how Hive's integers overflow. */
  public static long wrap(long value, DataType type) {
    if (type == INT) {
      return (int) value;
    }
    if (type == BIGINT) {
      return value;
    }
    return type == SMALLINT ? (short) value : (byte) value;
  }

  /** Rounds half up to the type's scale. Gives null if too many digits precede the point. */
  public static @Nullable BigDecimal fit(BigDecimal value, DecimalType type) {
    long wholeDigits = (long) value.precision() - value.scale();
    if (value.signum() == 0 || wholeDigits < -type.scale()) {
      return BigDecimal.valueOf(0, type.scale());
    }
    if (wholeDigits > type.precision() - type.scale()) {
      return null;
    }
    BigDecimal rounded = value.setScale(type.scale(), RoundingMode.HALF_UP);
    return rounded.precision() > type.precision() ? null : rounded;
  }

  /** Gives a number as a decimal, or null for NaN and the infinities. */
  public static @Nullable BigDecimal decimalOf(Number number) {
    if (number instanceof BigDecimal decimal) {
      return decimal;
    }
    if (number instanceof Long integer) {
      return BigDecimal.valueOf(integer);
    }
    return Double.isFinite(number.doubleValue()) ? new BigDecimal(number.toString()) : null;
  }

  /** Reads an integer, and drops a fraction. Gives null for other text, and for an overflow. */
  public static @Nullable Long parseInteger(String padded) {
    String text = padded.trim();
    int start = text.startsWith("-") || text.startsWith("+") ? 1 : 0;
    int point = endOfDigits(text, start);
    boolean hasFraction = point < text.length() && text.charAt(point) == '.';
    int end = hasFraction ? endOfDigits(text, point + 1) : point;
    if (end < text.length() || (point == start && end <= point + 1)) {
      return null;
    }
    try {
      return point == start ? 0 : Long.parseLong(text, 0, point, 10);
    } catch (NumberFormatException overflow) {
      return null;
    }
  }

  private static int endOfDigits(String text, int start) {
    int end = start;
    while (end < text.length() && text.charAt(end) >= '0' && text.charAt(end) <= '9') {
      end++;
    }
    return end;
  }

  /** Whether Double.parseDouble takes the text, which is cheaper to ask than to catch. */
  static boolean isFloating(String text) {
    return DOUBLE_TEXT.matcher(text.trim()).matches();
  }

  /** Reads a decimal in time that is linear in its length. Gives null for other text. */
  public static @Nullable BigDecimal parseDecimal(String text) {
    Matcher parts = DECIMAL.matcher(text.trim());
    if (!parts.matches()) {
      return null;
    }
    String fraction = Objects.requireNonNullElse(parts.group(3), "");
    String digits = StringUtils.stripStart(parts.group(2) + fraction, "0");
    if (digits.isEmpty()) {
      return BigDecimal.ZERO;
    }
    String kept = StringUtils.left(digits, SIGNIFICANT_DIGITS);
    int exponent = parts.group(4) == null ? 0 : Integer.parseInt(parts.group(4));
    int scale = fraction.length() - (digits.length() - kept.length()) - exponent;
    return new BigDecimal(new BigInteger(parts.group(1) + kept), scale);
  }
}
