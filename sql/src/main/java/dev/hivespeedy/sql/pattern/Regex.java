package dev.hivespeedy.sql.pattern;

import dev.hivespeedy.sql.EvaluationException;
import dev.hivespeedy.sql.WorkBudget;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A regular expression of Java's, whose searches are bounded in steps and in depth. One thread. */
public final class Regex {
  private static final int MAX_PATTERN_LENGTH = 20_000;
  private static final int SHORT_PATTERN_LENGTH = 300;
  private static final int CLASS_MEMBERS_PER_STEP = 16;

  /** Each of these signs can add two frames to a matcher's stack without reading a character. */
  private static final String SIGNS = "()?*+{^$\\";

  /** Characters that stand for themselves, and signs behind a backslash. */
  private static final Pattern LITERAL =
      Pattern.compile("(?:[^\\\\.^$|?*+()\\[{]|\\\\\\p{Punct})++");

  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)");

  private final Pattern pattern;
  private final MeteredText metered;
  private final Matcher matcher;

  /** The one text that the pattern matches, if it is as simple as that. */
  private final @Nullable String literal;

  /**
   * Compiles a pattern.
   *
   * @throws IllegalArgumentException with its mistake
   */
  public Regex(String text) {
    if (text.length() > MAX_PATTERN_LENGTH) {
      throw new IllegalArgumentException("it is longer than 20,000 characters");
    }
    Pattern plain;
    try {
      plain = onSafeStack(text, () -> Pattern.compile(text));
    } catch (PatternSyntaxException e) {
      throw new IllegalArgumentException(
          e.getDescription()
              + " near its character "
              + Math.max(1, Math.min(e.getIndex() + 1, text.length()))
              + ". In an SQL string, write each backslash of a pattern twice",
          e);
    }
    RegexTicks ticks;
    try {
      ticks = onSafeStack(text, () -> new RegexTicks(text));
      String rewritten = ticks.rewritten();
      pattern =
          rewritten.equals(text) ? plain : onSafeStack(text, () -> Pattern.compile(rewritten));
    } catch (RuntimeException e) {
      throw new IllegalArgumentException("its work cannot be bounded; write it more simply", e);
    }
    int signs = (int) text.chars().filter(sign -> SIGNS.indexOf(sign) >= 0).count();
    metered = new MeteredText(1 + ticks.longestClass() / CLASS_MEMBERS_PER_STEP, 4 + 2 * signs);
    matcher = pattern.matcher(metered).useTransparentBounds(true);
    literal = LITERAL.matcher(text).matches() ? ESCAPE.matcher(text).replaceAll("$1") : null;
  }

  /** Reads a long pattern on a deep stack, so that it is valid on every thread or on none. */
  private static <T> T onSafeStack(String text, Supplier<T> reading) {
    return text.length() <= SHORT_PATTERN_LENGTH ? reading.get() : DeepStack.run(reading);
  }

  public boolean isEmpty() {
    return pattern.pattern().isEmpty();
  }

  public boolean hasGroup(long group) {
    return group >= 0 && group <= matcher.groupCount();
  }

  /** Whether the pattern matches anywhere in the text. */
  public boolean isFoundIn(String text, WorkBudget budget) {
    if (literal != null) {
      return TextSearch.next(text, literal, 0, budget) >= 0;
    }
    return search(text, budget, matcher::find);
  }

  /**
   * Gives a group of the first match. It is empty if nothing matches, and null if the group took no
   * part in the match.
   */
  public @Nullable String extract(String text, long group, WorkBudget budget) {
    if (!search(text, budget, matcher::find)) {
      return "";
    }
    if (!hasGroup(group)) {
      throw new EvaluationException("asks for a group that its regular expression lacks");
    }
    int start = matcher.start((int) group);
    return start < 0 ? null : text.substring(start, matcher.end((int) group));
  }

  /**
   * Cuts a text at each match. An empty match at its start cuts nothing off.
   *
   * @param limit the most parts. The last part has the rest of the text
   */
  public List<String> split(String text, int limit, WorkBudget budget) {
    if (literal != null) {
      return TextSearch.split(text, literal, limit, budget);
    }
    return search(
        text,
        budget,
        () -> {
          List<String> parts = new ArrayList<>();
          int start = 0;
          while (parts.size() < limit - 1 && findNext(text)) {
            if (matcher.end() > 0) {
              parts.add(text.substring(start, matcher.start()));
              start = matcher.end();
            }
          }
          parts.add(text.substring(start));
          return parts;
        });
  }

  /** Whether {@link Matcher#appendReplacement} takes this replacement for the pattern. */
  public boolean takesReplacement(String replacement) {
    Matcher trial = Pattern.compile("").matcher("");
    try {
      // A matcher keeps its match when it gets another pattern, and so needs no text that fits.
      return trial.find()
          && trial.usePattern(pattern).appendReplacement(new StringBuilder(), replacement) != null;
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return false;
    }
  }

  /**
   * Replaces each match. In the replacement, {@code $1} is a group, and a backslash escapes.
   *
   * @param checkLength gets each length that the result may reach, before it does
   */
  public String replace(
      String text, String replacement, WorkBudget budget, LongConsumer checkLength) {
    long references = StringUtils.countMatches(replacement, '$');
    boolean isPlain = references == 0 && replacement.indexOf('\\') < 0;
    return search(
        text,
        budget,
        () -> {
          StringBuilder result = new StringBuilder();
          int copied = 0;
          while (findNext(text)) {
            long added = replacement.length() + (isPlain ? 0 : references * longestGroup());
            checkLength.accept(result.length() + added);
            metered.count(added);
            if (isPlain) {
              result.append(text, copied, matcher.start()).append(replacement);
            } else {
              appendReplacement(result, replacement);
            }
            copied = matcher.end();
          }
          return result.append(text, copied, text.length()).toString();
        });
  }

  private int longestGroup() {
    int longest = 0;
    for (int group = 0; group <= matcher.groupCount(); group++) {
      longest = Math.max(longest, matcher.end(group) - matcher.start(group));
    }
    return longest;
  }

  private void appendReplacement(StringBuilder result, String replacement) {
    try {
      matcher.appendReplacement(result, replacement);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      throw new EvaluationException("has a replacement that its regular expression does not take");
    }
  }

  /** Passes over an empty match between the halves of a surrogate pair. */
  private boolean findNext(String text) {
    while (matcher.find()) {
      int start = matcher.start();
      if (start < matcher.end()
          || start == text.length()
          || !Character.isLowSurrogate(text.charAt(start))) {
        return true;
      }
    }
    return false;
  }

  /**
   * Runs a search, and charges its steps. If it overflows this thread's stack, it is begun again on
   * a deep one. The point of overflow differs from run to run, so the steps before it are free.
   */
  private <T> T search(String text, WorkBudget budget, Supplier<T> search) {
    try {
      return attempt(text, budget, search);
    } catch (StackOverflowError shallow) {
      return DeepStack.run(() -> attempt(text, budget, search));
    }
  }

  private <T> T attempt(String text, WorkBudget budget, Supplier<T> search) {
    metered.begin(text, budget);
    T result;
    try {
      matcher.reset();
      result = search.get();
    } catch (EvaluationException e) {
      metered.end();
      throw e;
    } catch (IndexOutOfBoundsException e) {
      metered.end();
      throw new EvaluationException("has a regular expression that Java cannot apply to its text");
    }
    metered.end();
    return result;
  }
}
