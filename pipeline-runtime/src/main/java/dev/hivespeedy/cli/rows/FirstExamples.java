package dev.hivespeedy.cli.rows;

import dev.hivespeedy.cli.rows.PartitionDiff.Example;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;

/**
 * Keeps the example rows of only the first few partitions by name. This bounds the memory while
 * thousands of partitions are compared in any order.
 */
final class FirstExamples {
  private static final int PARTITIONS = 10;

  private final NavigableMap<String, List<Example>> byPath = new TreeMap<>();

  synchronized PartitionDiff takeFrom(PartitionDiff diff) {
    if (!diff.examples().isEmpty()) {
      byPath.put(diff.partition().path(), diff.examples());
    }
    if (byPath.size() > PARTITIONS) {
      byPath.pollLastEntry();
    }
    return diff.with(List.of());
  }

  synchronized PartitionDiff restoreTo(PartitionDiff diff) {
    return diff.with(byPath.getOrDefault(diff.partition().path(), List.of()));
  }
}
