package dev.hivespeedy.e2e.benchmark;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;

/** One figure, measured several times. */
record Rounds(List<Double> values) {
  Rounds() {
    this(new ArrayList<>());
  }

  void add(double value) {
    values.add(value);
  }

  double median() {
    List<Double> sorted = values.stream().sorted().toList();
    return (sorted.get(sorted.size() / 2) + sorted.get((sorted.size() - 1) / 2)) / 2;
  }

  /** Round by round. */
  Rounds dividedBy(Rounds other) {
    return new Rounds(
        IntStream.range(0, values.size())
            .mapToObj(round -> values.get(round) / other.values.get(round))
            .toList());
  }

  /** The median, and in brackets the least and the most. */
  String show(int decimals) {
    String number = "%." + decimals + "f";
    return (number + " (" + number + " to " + number + ")")
        .formatted(median(), Collections.min(values), Collections.max(values));
  }
}
