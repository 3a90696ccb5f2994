package dev.hivespeedy.sql.pattern;

import dev.hivespeedy.sql.WorkBudget;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A path of get_json_object, such as {@code $.items[0].id}, {@code $.items[*].id} or {@code
 * $['a.b']}. It selects from a tree of Maps, Lists and plain values.
 */
public final class JsonPath {
  /** A key in single or double quotes, in which a backslash escapes the next character. */
  static final String QUOTED_KEY =
      "\\[(?<quoted>'(?:[^'\\\\]|\\\\.)*+'|\"(?:[^\"\\\\]|\\\\.)*+\")]";

  static final String ADVICE = "write $ and then steps such as .key, [\"key\"] or [0]";

  private static final Pattern STEP =
      Pattern.compile(
          "\\.(?<key>[^.\\[]++)|" + QUOTED_KEY + "|(?<indexes>(?:\\[(?:\\d{1,9}|\\*)])++)",
          Pattern.DOTALL);
  private static final Pattern ESCAPE = Pattern.compile("\\\\(.)", Pattern.DOTALL);

  /** Stands for {@code [*]} among indexes. */
  private static final int ALL = -1;

  private sealed interface Step {
    @Nullable Object select(Object value, WorkBudget budget);
  }

  private final List<Step> steps = new ArrayList<>();

  /**
   * Reads a path.
   *
   * @throws IllegalArgumentException if it is none
   */
  public JsonPath(String path) {
    if (!path.startsWith("$")) {
      throw new IllegalArgumentException(ADVICE);
    }
    Matcher step = STEP.matcher(path);
    for (int at = path.startsWith("$.[") ? 2 : 1; at < path.length(); at = step.end()) {
      if (!step.region(at, path.length()).lookingAt()) {
        throw new IllegalArgumentException(ADVICE);
      }
      if (step.group("indexes") != null) {
        steps.add(
            new Indexes(
                Arrays.stream(StringUtils.split(step.group("indexes"), "[]"))
                    .map(index -> index.equals("*") ? ALL : Integer.parseInt(index))
                    .toList()));
      } else {
        steps.add(new Key(keyOf(step)));
      }
    }
  }

  /** The key of a step that has matched the group {@code key} or {@link #QUOTED_KEY}. */
  static String keyOf(Matcher step) {
    String quoted = step.group("quoted");
    return quoted == null
        ? step.group("key")
        : ESCAPE.matcher(quoted.substring(1, quoted.length() - 1)).replaceAll("$1");
  }

  /** Gives null if the path finds nothing. A first key finds nothing in an array. */
  public @Nullable Object select(@Nullable Object root, WorkBudget budget) {
    if (root instanceof List && !steps.isEmpty() && steps.get(0) instanceof Key) {
      return null;
    }
    Object value = root;
    for (int i = 0; i < steps.size() && value != null; i++) {
      value = steps.get(i).select(value, budget);
    }
    return value;
  }

  /** In an array, a key collects its values from all objects, and the items of those in arrays. */
  private record Key(String name) implements Step {
    @Override
    public @Nullable Object select(Object value, WorkBudget budget) {
      if (!(value instanceof List<?> items)) {
        return member(value);
      }
      List<@Nullable Object> found = new ArrayList<>();
      for (Object item : items) {
        Object member = member(item);
        if (member instanceof List<?> inner) {
          found.addAll(inner);
        } else if (member != null) {
          found.add(member);
        }
      }
      budget.spend((long) items.size() + found.size());
      return found.isEmpty() ? null : found;
    }

    private @Nullable Object member(@Nullable Object value) {
      return value instanceof Map<?, ?> members ? members.get(name) : null;
    }
  }

  /** Indexes that follow each other. They give an array only if they find several values. */
  private record Indexes(List<Integer> indexes) implements Step {
    @Override
    public @Nullable Object select(Object value, WorkBudget budget) {
      List<?> found = List.of(value);
      for (int index : indexes) {
        List<@Nullable Object> next = new ArrayList<>();
        for (Object candidate : found) {
          if (candidate instanceof List<?> items && index < items.size()) {
            next.addAll(index == ALL ? items : items.subList(index, index + 1));
          }
        }
        budget.spend(next.size());
        found = next;
      }
      return found.isEmpty() ? null : found.size() == 1 ? found.get(0) : found;
    }
  }
}
