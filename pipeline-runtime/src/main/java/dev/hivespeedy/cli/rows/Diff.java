package dev.hivespeedy.cli.rows;

import dev.hivespeedy.catalog.CatalogField;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.store.Parallel;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * The differences between one period of our table and of the old job's.
 *
 * @param partitions every partition of either table, including equal ones; only the first few that
 *     differ have examples
 */
public record Diff(
    List<CatalogField> ourColumns, List<CatalogField> oldColumns, List<PartitionDiff> partitions) {
  /** The limit for each side of each partition that is being compared, which makes 8 MiB. */
  private static final int HASHES_IN_MEMORY = 1 << 20;

  public static Diff between(PeriodFiles ours, PeriodFiles old) {
    return between(ours, old, HASHES_IN_MEMORY);
  }

  static Diff between(PeriodFiles ours, PeriodFiles old, int hashesInMemory) {
    Set<Partition> all = new TreeSet<>(Comparator.comparing(Partition::path));
    all.addAll(ours.partitions().keySet());
    all.addAll(old.partitions().keySet());
    int width = Math.max(ours.columns().size(), old.columns().size());
    var examples = new FirstExamples();
    Function<Partition, PartitionDiff> compare =
        partition -> {
          try (var left =
                  new PartitionDigest(ours.partitions().get(partition), width, hashesInMemory);
              var right =
                  new PartitionDigest(old.partitions().get(partition), width, hashesInMemory)) {
            return examples.takeFrom(PartitionDiff.of(partition, left, right));
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        };
    List<PartitionDiff> compared = Parallel.CORES.map(all, compare);
    return new Diff(
        ours.columns(), old.columns(), compared.stream().map(examples::restoreTo).toList());
  }

  public boolean isEqual() {
    return ourColumns.equals(oldColumns) && partitions.stream().allMatch(PartitionDiff::isEqual);
  }

  /** Returns a name for each column position, because readers match columns by position. */
  public List<String> columnNames() {
    return Stream.concat(ourColumns.stream(), oldColumns.stream().skip(ourColumns.size()))
        .map(CatalogField::name)
        .toList();
  }
}
