package dev.hivespeedy.e2e.expressions;

import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/**
 * A kind of difference from Hive that the manual lists.
 *
 * @param subjects operators and first names of functions. If there are none, it holds for all
 * @param words a part of the sentence in the manual: of one that each of the functions {@code
 *     differs} by, or of one in docs/expressions.md
 */
record Tolerance(List<String> subjects, String words, Predicate<Difference> test) {
  /** Takes the subjects with spaces between them. */
  static Tolerance of(String subjects, String words, Predicate<Difference> test) {
    return new Tolerance(List.of(StringUtils.split(subjects)), words, test);
  }

  boolean covers(Difference difference) {
    return (subjects.isEmpty() || subjects.contains(difference.trial().subject()))
        && test.test(difference);
  }
}
