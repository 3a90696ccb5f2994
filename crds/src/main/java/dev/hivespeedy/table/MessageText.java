package dev.hivespeedy.table;

import com.fasterxml.jackson.core.io.JsonStringEncoder;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Users' text in messages. */
final class MessageText {
  private static final int LONGEST_SHOWN = 200;
  private static final Pattern CAPITALS = Pattern.compile("[A-Z]+");

  private MessageText() {}

  static String quote(String text) {
    return '"' + oneLine(text) + '"';
  }

  /** Escaped and cut, so that a problem stays one line of modest length. */
  static String oneLine(String text) {
    String shown = text.length() > LONGEST_SHOWN ? text.substring(0, LONGEST_SHOWN) + "..." : text;
    return new String(JsonStringEncoder.getInstance().quoteAsString(shown));
  }

  static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }

  /** As CEL's function of this name, which is the only one that the API server has. */
  static String lowerAscii(String text) {
    return CAPITALS.matcher(text).replaceAll(capitals -> lower(capitals.group()));
  }

  /** The candidate that {@code typed} is most likely a slip for. */
  static Optional<String> nearest(String typed, Collection<String> candidates) {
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
