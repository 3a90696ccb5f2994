package dev.hivespeedy.cli;

import java.util.Locale;
import java.util.regex.Pattern;

/** Numbers and users' text, as a terminal should get them. */
final class Words {
  private static final Pattern CONTROL = Pattern.compile("\\p{Cc}");

  private Words() {}

  static String number(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }

  static String count(long number, String noun) {
    return number(number) + " " + noun + (number == 1 ? "" : "s");
  }

  /** A key may hold control characters, which a terminal would obey. */
  static String printable(String text) {
    return CONTROL.matcher(text).replaceAll("?");
  }
}
