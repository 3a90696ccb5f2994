package dev.hivespeedy.sql.function;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.stream.DoubleStream;

/** Rounds numbers to so many digits after the point. Negative digits round to tens, and so on. */
final class Rounding {
  private static final double[] POWERS_OF_TEN =
      DoubleStream.iterate(1, power -> power * 10).limit(16).toArray();

  /** Below this, a scaled double is off by less than {@link #DOUBT} from its scaled text. */
  private static final double MAX_SCALED = 1e12;

  private static final double DOUBT = 0.001;

  private Rounding() {}

  /**
   * Takes no longer for a billion digits than for one. The mode is DOWN, or one of the HALF modes.
   */
  static BigDecimal of(BigDecimal value, long digits, RoundingMode mode) {
    if (digits >= value.scale()) {
      return value;
    }
    int wholeDigits = value.precision() - value.scale();
    return digits < -wholeDigits ? BigDecimal.ZERO : value.setScale((int) digits, mode);
  }

  /** Rounds a double as it is written, so 2.675 is halfway although its bits are a little less. */
  static double of(double value, long digits, RoundingMode mode) {
    if (mode != RoundingMode.DOWN && digits >= 0 && digits < POWERS_OF_TEN.length) {
      double power = POWERS_OF_TEN[(int) digits];
      double scaled = value * power;
      double nearest = Math.rint(scaled);
      if (Math.abs(scaled) < MAX_SCALED && Math.abs(scaled - nearest) < 0.5 - DOUBT) {
        // Adding 0.0 turns -0.0 into 0.0.
        return nearest / power + 0.0;
      }
    }
    return Double.isFinite(value)
        ? of(BigDecimal.valueOf(value), digits, mode).doubleValue()
        : value;
  }
}
