package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import java.math.BigDecimal;
import java.math.RoundingMode;

/**
 * Reads a decimal, and rounds it half up to the column's scale. Only one digit beyond the scale is
 * needed for that.
 */
final class DecimalRule extends ScalarRule {
  /** This many digits, plus the one that decides the rounding, fit a signed long. */
  private static final int MAX_SMALL_DIGITS = 17;

  private final Numeral numeral = new Numeral();
  private final int precision;
  private final int scale;

  DecimalRule(int precision, int scale) {
    this.precision = precision;
    this.scale = scale;
  }

  @Override
  void write(Slice text, boolean quoted, ScalarWriter out) throws UnfitValueException {
    if (text.isEmpty()) {
      out.writeNull();
      return;
    }
    if (!numeral.parse(text)) {
      throw new UnfitValueException("not a number");
    }
    long digits = numeral.magnitude() + scale;
    if (digits > precision) {
      throw tooLarge();
    }
    if (digits <= MAX_SMALL_DIGITS) {
      writeSmall((numeral.scaled(scale + 1) + 5) / 10, out);
    } else {
      writeLarge(numeral.toBigDecimal(text, precision + 1), out);
    }
  }

  private void writeSmall(long absolute, ScalarWriter out) throws UnfitValueException {
    if (precision <= MAX_SMALL_DIGITS && absolute >= Numeral.powerOfTen(precision)) {
      throw tooLarge();
    }
    out.writeDecimal(numeral.isNegative() ? -absolute : absolute, scale);
  }

  private void writeLarge(BigDecimal value, ScalarWriter out) throws UnfitValueException {
    BigDecimal rounded = value.setScale(scale, RoundingMode.HALF_UP);
    if (rounded.precision() > precision) {
      throw tooLarge();
    }
    if (rounded.precision() <= MAX_SMALL_DIGITS + 1) {
      out.writeDecimal(rounded.unscaledValue().longValueExact(), scale);
    } else {
      out.writeDecimal(rounded);
    }
  }

  private UnfitValueException tooLarge() {
    return new UnfitValueException("out of range for decimal(" + precision + "," + scale + ")");
  }
}
