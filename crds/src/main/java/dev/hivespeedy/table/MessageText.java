package dev.hivespeedy.table;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Prepares text that a user wrote for use in a message. */
public final class MessageText {
  private static final int LONGEST_SHOWN = 200;
  private static final Pattern CAPITALS = Pattern.compile("[A-Z]+");

  private MessageText() {}

  static String quote(String text) {
    return '"' + oneLine(text) + '"';
  }

  /** Escapes and shortens the text, so that a problem stays on one line. */
  public static String oneLine(String text) {
    String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    return new String(JsonStringEncoder.getInstance().quoteAsString(shown));
  }

  public static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /**
   * Changes only A to Z, like CEL's {@code lowerAscii}, so that our checks agree with the API
   * server's.
   */
  static String lowerAscii(String text) {
    return CAPITALS.matcher(text).replaceAll(capitals -> lower(capitals.group()));
  }

  /** Returns the candidate of which {@code typed} is most likely a misspelling, if one is close. */
  public static Optional<String> nearest(String typed, Collection<String> candidates) {
    if (typed.length() > LONGEST_SHOWN) {
      return Optional.empty();
    }
    return candidates.stream()
        .filter(candidate -> distance(typed, candidate) <= (candidate.length() < 4 ? 1 : 2))
        .min(Comparator.comparing((String name) -> distance(typed, name)).thenComparing(n -> n));
  }

  private static int distance(String typed, String candidate) {
    return LevenshteinDistance.getDefaultInstance().apply(lower(typed), lower(candidate));
  }
}
