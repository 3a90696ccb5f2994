package dev.hivespeedy.format.value;

import org.jspecify.annotations.Nullable;

/** A column's {@code format}: how its timestamps or dates are written. */
sealed interface TimeFormat permits TimeFormat.Iso, EpochFormat, PatternFormat {
  /** No format was given. */
  record Iso() implements TimeFormat {}

  /**
   * Reads a column's setting.
   *
   * @throws IllegalArgumentException with the problem, in words for the table's owner
   */
  static TimeFormat of(@Nullable String format) {
    if (format == null) {
      return new Iso();
    }
    for (EpochFormat epoch : EpochFormat.values()) {
      if (epoch.toString().equals(format)) {
        return epoch;
      }
    }
    return PatternFormat.of(format);
  }
}
