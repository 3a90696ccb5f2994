package dev.hivespeedy.status;

import dev.hivespeedy.table.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;

/** Formats numbers, times and users' text for people to read. */
public final class DisplayText {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private DisplayText() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** Formats a duration in whole seconds. */
  public static String duration(Duration duration) {
    return Durations.format(duration.truncatedTo(ChronoUnit.SECONDS));
  }

  /** Formats a time in UTC, in whole seconds. */
  public static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  /** Replaces control characters, which a key may hold and a terminal would obey. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }
}
