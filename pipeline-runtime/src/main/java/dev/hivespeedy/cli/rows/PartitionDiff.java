package dev.hivespeedy.cli.rows;

import dev.hivespeedy.format.Partition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * How one partition differs between two tables, whatever the order of its rows.
 *
 * @param columns the positions of the columns that differ in rows that both tables have
 */
public record PartitionDiff(
    Partition partition, Count ours, Count old, Set<Integer> columns, List<Example> examples) {
  static final int EXAMPLES = 3;

  /** The number of rows on one side, and how many of them the other side lacks. */
  public record Count(boolean exists, long rows, long unmatched) {}

  /** An unmatched row, or a pair that seems to be one record. A missing side is empty. */
  public record Example(List<String> ours, List<String> old) {
    /** Returns the positions of the cells that differ, if there is a row on both sides. */
    public List<Integer> differences() {
      return IntStream.range(0, Math.min(ours.size(), old.size()))
          .filter(i -> !ours.get(i).equals(old.get(i)))
          .boxed()
          .toList();
    }

    /** Pairs our row with the candidate if it is the closest yet and half its cells match. */
    private Example pairIfCloser(List<String> candidate) {
      var other = new Example(ours, candidate);
      int count = other.differences().size();
      int limit = old.isEmpty() ? ours.size() / 2 : differences().size() - 1;
      return count > 0 && count <= limit ? other : this;
    }

    /** Keeps only the text around each cell's first difference. A cell may have megabytes. */
    private Example shortened() {
      return new Example(shortened(ours, old), shortened(old, ours));
    }

    private static List<String> shortened(List<String> row, List<String> other) {
      return IntStream.range(0, row.size())
          .mapToObj(
              i -> {
                int first =
                    other.isEmpty() ? 0 : StringUtils.indexOfDifference(row.get(i), other.get(i));
                return StringUtils.abbreviate(
                    row.get(i), Math.max(0, first - CELL_WIDTH / 2), CELL_WIDTH);
              })
          .toList();
    }
  }

  private static final int CELL_WIDTH = 120;

  public boolean isEqual() {
    return ours.exists() == old.exists() && ours.unmatched() + old.unmatched() == 0;
  }

  PartitionDiff with(List<Example> otherExamples) {
    return new PartitionDiff(partition, ours, old, columns, otherExamples);
  }

  static PartitionDiff of(Partition partition, PartitionDigest ours, PartitionDigest old)
      throws IOException {
    ours.read();
    old.read();
    match(ours, old);
    List<Example> examples = examples(ours, old);
    Set<Integer> columns = new TreeSet<>();
    if (ours.count().rows() == old.count().rows()) {
      IntStream.range(0, ours.columnSums.length)
          .filter(i -> ours.columnSums[i] != old.columnSums[i])
          .forEach(columns::add);
    }
    // The sums are not enough: an extra row changes all of them, and values swapped between rows
    // change none.
    examples.forEach(example -> columns.addAll(example.differences()));
    return new PartitionDiff(
        partition,
        ours.count(),
        old.count(),
        columns,
        examples.stream().map(Example::shortened).toList());
  }

  private static void match(PartitionDigest ours, PartitionDigest old) {
    SortedHashes left = ours.hashes;
    SortedHashes right = old.hashes;
    while (left.hasNext() || right.hasNext()) {
      if (!right.hasNext() || (left.hasNext() && left.peek() < right.peek())) {
        ours.takeUnmatched();
      } else if (!left.hasNext() || right.peek() < left.peek()) {
        old.takeUnmatched();
      } else {
        left.next();
        right.next();
      }
    }
  }

  private static List<Example> examples(PartitionDigest ours, PartitionDigest old) {
    List<Example> examples = new ArrayList<>();
    ours.examples(row -> {}).forEach(row -> examples.add(new Example(row, List.of())));
    List<List<String>> oldRows =
        old.examples(row -> examples.replaceAll(example -> example.pairIfCloser(row)));
    long paired = examples.stream().filter(example -> !example.old().isEmpty()).count();
    oldRows.stream()
        .filter(row -> examples.stream().noneMatch(example -> example.old().equals(row)))
        .limit(EXAMPLES - paired)
        .toList()
        .forEach(row -> examples.add(new Example(List.of(), row)));
    return examples;
  }
}
