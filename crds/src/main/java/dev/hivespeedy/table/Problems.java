package dev.hivespeedy.table;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Gathers what is wrong with a table. A field that cannot be read gives a stand-in, so that the
 * checks go on; {@link #throwIfAny} sees to it that no stand-in gets out.
 */
final class Problems {
  private static final String LONGEST_DURATION = "3650d";

  private final List<Problem> found = new ArrayList<>();
  private final List<String> unreadable = new ArrayList<>();

  /** Records a problem, unless it only follows from an unreadable field. */
  void add(String path, String message) {
    if (isReadable(path)) {
      found.add(new Problem(path, message));
    }
  }

  /** Records a problem that makes all further talk of the field, and those below it, noise. */
  void addUnreadable(String path, String message) {
    add(path, message);
    markUnreadable(path);
  }

  void markUnreadable(String path) {
    unreadable.add(path);
  }

  boolean isReadable(String path) {
    return unreadable.stream()
        .noneMatch(
            bad -> path.equals(bad) || path.startsWith(bad + ".") || path.startsWith(bad + "["));
  }

  /** Runs a check that objects by throwing {@link IllegalArgumentException}. */
  void check(String path, Runnable check) {
    try {
      check.run();
    } catch (IllegalArgumentException e) {
      addUnreadable(path, String.valueOf(e.getMessage()));
    }
  }

  /** Reads a field with a parser that objects by throwing {@link IllegalArgumentException}. */
  <T> Optional<T> optional(String path, @Nullable String text, Function<String, T> parser) {
    try {
      return Optional.ofNullable(text).map(parser);
    } catch (IllegalArgumentException e) {
      addUnreadable(path, String.valueOf(e.getMessage()));
      return Optional.empty();
    }
  }

  <T> Optional<T> required(
      String path, @Nullable String text, String example, Function<String, T> parser) {
    if (text == null || text.isBlank()) {
      addUnreadable(path, "is required; set it, for example to " + example);
      return Optional.empty();
    }
    return optional(path, text, parser);
  }

  Duration duration(String path, @Nullable String text, String least) {
    return bounded(path, text, Durations::parse, least, LONGEST_DURATION);
  }

  long size(String path, String text, String least, String most) {
    return bounded(path, text, ByteSizes::parse, least, most);
  }

  int count(String path, int value, int most) {
    return bounded(path, String.valueOf(value), Integer::valueOf, "1", String.valueOf(most));
  }

  double number(String path, double value, double least, double most) {
    return bounded(
        path,
        String.valueOf(value + 0.0),
        Double::valueOf,
        String.valueOf(least),
        String.valueOf(most));
  }

  private <T extends Comparable<T>> T bounded(
      String path, @Nullable String text, Function<String, T> parser, String least, String most) {
    T value = optional(path, text, parser).orElseGet(() -> parser.apply(least));
    if (value.compareTo(parser.apply(least)) < 0 || value.compareTo(parser.apply(most)) > 0) {
      add(path, text + " is out of range; use " + least + " to " + most);
    }
    return value;
  }

  void throwIfAny() {
    if (!found.isEmpty()) {
      throw new InvalidTableException(found);
    }
  }
}
