package dev.hivespeedy.operator.observed;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** An exception's chain of causes, outermost first. */
public record Causes(List<String> chain) {
  private static final String CAUSED_BY = "Caused by: ";
  private static final int SHOWN = 3;

  static Causes ofStackTrace(String trace) {
    Stream<String> causes =
        trace
            .lines()
            .filter(line -> line.startsWith(CAUSED_BY))
            .map(line -> line.substring(CAUSED_BY.length()));
    return new Causes(Stream.concat(trace.lines().limit(1), causes).toList());
  }

  public boolean mention(List<String> phrases) {
    return chain.stream().anyMatch(cause -> phrases.stream().anyMatch(cause::contains));
  }

  /** Shows the root cause and its nearest wrappers, except those that only repeat it. */
  @Override
  public String toString() {
    List<String> distinct =
        IntStream.range(0, chain.size())
            .filter(i -> i == chain.size() - 1 || !chain.get(i).endsWith(chain.get(i + 1)))
            .mapToObj(chain::get)
            .toList();
    return distinct.stream()
        .skip(Math.max(0, distinct.size() - SHOWN))
        .collect(joining("; caused by "));
  }
}
