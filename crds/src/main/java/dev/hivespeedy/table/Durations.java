package dev.hivespeedy.table;

import dev.hivespeedy.api.internal.Syntax;
import java.time.Duration;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Durations as the resource spells them: 500ms, 90s, 15m, 1h30m, 7d. */
public final class Durations {
  private record Unit(String suffix, long millis) {}

  private static final List<Unit> UNITS =
      List.of(
          new Unit("d", 86_400_000),
          new Unit("h", 3_600_000),
          new Unit("m", 60_000),
          new Unit("s", 1000),
          new Unit("ms", 1));
  private static final Pattern TERM = Pattern.compile("([0-9]+)([a-z]+)");

  private Durations() {}

  /** Throws {@link IllegalArgumentException}, with the remedy, for any other text. */
  public static Duration parse(String text) {
    if (!text.matches(Syntax.DURATION)) {
      throw new IllegalArgumentException(
          MessageText.quote(text)
              + " is not a duration; write whole numbers of ms, s, m, h or d, as in 90s or 1h30m");
    }
    long millis = 0;
    Matcher term = TERM.matcher(text);
    while (term.find()) {
      for (Unit unit : UNITS) {
        if (unit.suffix().equals(term.group(2))) {
          millis += Long.parseLong(term.group(1)) * unit.millis();
        }
      }
    }
    return Duration.ofMillis(millis);
  }

  /** Drops what is finer than a millisecond. */
  public static String format(Duration duration) {
    StringBuilder text = new StringBuilder();
    long rest = duration.abs().toMillis();
    for (Unit unit : UNITS) {
      if (rest >= unit.millis()) {
        text.append(rest / unit.millis()).append(unit.suffix());
        rest %= unit.millis();
      }
    }
    return text.isEmpty() ? "0s" : (duration.isNegative() ? "-" : "") + text;
  }
}
