package dev.hivespeedy.sql.function;

import dev.hivespeedy.sql.WorkBudget;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;

/**
 * Changes the case of a text in time that is linear in its length. The methods of String take the
 * square of it for a text that is full of ß, İ or Σ, so they only get short pieces.
 */
final class LetterCase {
  private static final int PIECE = 128;

  /** A Σ becomes ς at the end of a word, so a piece is read with the characters around it. */
  private static final int CONTEXT = 32;

  /** Each Σ starts a search for the ends of its word, which also reads the rest of the piece. */
  private static final int STEPS_PER_SIGMA = 1000;

  private static final int STEPS_NEAR_SIGMA = 40;

  private LetterCase() {}

  static String upper(String text) {
    if (text.length() <= PIECE) {
      return text.toUpperCase(Locale.ROOT);
    }
    StringBuilder upper = new StringBuilder(text.length());
    int start = 0;
    while (start < text.length()) {
      int end = Math.min(start + PIECE, text.length());
      if (end < text.length() && Character.isHighSurrogate(text.charAt(end - 1))) {
        end--;
      }
      upper.append(text.substring(start, end).toUpperCase(Locale.ROOT));
      start = end;
    }
    return upper.toString();
  }

  static String lower(String written, WorkBudget budget) {
    // Only İ gets longer in lower case, so each index of this text is one of the result too.
    String text = written.replace("İ", "i\u0307");
    if (text.indexOf('Σ') < 0) {
      return text.toLowerCase(Locale.ROOT);
    }
    StringBuilder lower = new StringBuilder(text.length());
    for (int start = 0; start < text.length(); start += PIECE) {
      int end = Math.min(start + PIECE, text.length());
      int from = Math.max(0, start - CONTEXT);
      String around = text.substring(from, Math.min(end + CONTEXT, text.length()));
      long sigmas = StringUtils.countMatches(around, 'Σ');
      budget.spend(
          sigmas == 0 ? 0 : STEPS_PER_SIGMA * sigmas + (long) STEPS_NEAR_SIGMA * (end - start));
      lower.append(around.toLowerCase(Locale.ROOT), start - from, end - from);
    }
    return lower.toString();
  }
}
