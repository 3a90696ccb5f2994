package dev.hivespeedy.status;

import dev.hivespeedy.table.Durations;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers and users' text, as a person should get them. */
public final class DisplayText {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private DisplayText() {}

  public static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  public static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** In whole seconds. */
  public static String duration(Duration duration) {
    return Durations.format(duration.truncatedTo(ChronoUnit.SECONDS));
  }

  /** In whole seconds, and in UTC. */
  public static String time(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  /** A key may hold control characters, which a terminal would obey. */
  public static String printable(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }
}
