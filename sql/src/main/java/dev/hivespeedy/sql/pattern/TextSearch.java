package dev.hivespeedy.sql.pattern;

import dev.hivespeedy.sql.WorkBudget;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds one text in another. String.indexOf can take the product of their lengths, so it only gets
 * the beginning of a long text, and each comparison of the rest counts as work.
 */
public final class TextSearch {
  private static final int SHORT = 32;

  private TextSearch() {}

  /** As {@link String#indexOf(String, int)}. */
  public static int next(String text, String sought, int from, WorkBudget budget) {
    if (sought.length() <= SHORT) {
      return text.indexOf(sought, from);
    }
    String head = sought.substring(0, SHORT);
    int at = text.indexOf(head, from);
    while (at >= 0 && !standsAt(text, sought, at, budget)) {
      at = text.indexOf(head, at + 1);
    }
    return at;
  }

  /** As {@link String#lastIndexOf(String, int)}. */
  public static int previous(String text, String sought, int from, WorkBudget budget) {
    if (sought.length() <= SHORT) {
      return text.lastIndexOf(sought, from);
    }
    String head = sought.substring(0, SHORT);
    int at = text.lastIndexOf(head, from);
    while (at >= 0 && !standsAt(text, sought, at, budget)) {
      at = text.lastIndexOf(head, at - 1);
    }
    return at;
  }

  private static boolean standsAt(String text, String sought, int at, WorkBudget budget) {
    budget.spend(sought.length());
    return text.startsWith(sought, at);
  }

  /**
   * Cuts a text at each delimiter, which must not be empty.
   *
   * @param limit the most parts. The last part has the rest of the text
   */
  public static List<String> split(String text, String delimiter, int limit, WorkBudget budget) {
    List<String> parts = new ArrayList<>();
    int start = 0;
    int end;
    while (parts.size() < limit - 1 && (end = next(text, delimiter, start, budget)) >= 0) {
      parts.add(text.substring(start, end));
      start = end + delimiter.length();
    }
    parts.add(text.substring(start));
    return parts;
  }
}
