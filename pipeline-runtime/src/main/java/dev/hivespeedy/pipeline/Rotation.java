package dev.hivespeedy.pipeline;

import java.util.List;
import java.util.NavigableSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Goes round a set from its greatest item to its least, a few at a time. The set may change. */
final class Rotation<T> {
  private @Nullable T last;

  /** Returns the {@code count} items whose turn it is. */
  List<T> next(NavigableSet<T> items, int count) {
    Stream<T> rest =
        last == null ? Stream.empty() : items.headSet(last, false).descendingSet().stream();
    List<T> next =
        Stream.concat(rest, items.descendingSet().stream())
            .limit(Math.min(count, items.size()))
            .toList();
    last = next.isEmpty() ? null : next.get(next.size() - 1);
    return next;
  }
}
