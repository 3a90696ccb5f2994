package dev.hivespeedy.cli.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DynamicColumn;
import dev.hivespeedy.table.Transform.Deduplication;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;

/** Looks for rows of a partition that share the key of {@code deduplicate}, in bounded memory. */
public record RepeatedKeys(Deduplication rule, List<DynamicColumn> dynamic) {
  private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();
  private static final int HASHES_IN_MEMORY = 2 << 20;

  /** Far fewer hashes than this are equal by chance, even among billions of rows. */
  private static final int MAX_SUSPECTS = 10_000;

  /** It reads the rows once for their hashes, and again only to compare keys with equal hashes. */
  public boolean areIn(Partition partition, PartitionRows rows) {
    if (!rule.nullsAreEqual() && hasNullInKey(partition)) {
      return false;
    }
    Set<Long> suspects = repeatedHashes(rows);
    Set<String> seen = new HashSet<>();
    var repeated = new AtomicBoolean();
    if (!suspects.isEmpty()) {
      forEachKey(
          rows,
          key -> {
            if (suspects.contains(hash(key)) && !seen.add(DigestUtils.sha256Hex(key))) {
              repeated.set(true);
            }
          });
    }
    return repeated.get();
  }

  private static long hash(byte[] key) {
    return HASH.hash(key, 0, key.length, 0);
  }

  private boolean hasNullInKey(Partition partition) {
    List<@Nullable String> values = HivePaths.values(partition);
    return IntStream.range(0, values.size())
        .anyMatch(i -> values.get(i) == null && rule.key().contains(dynamic.get(i).name()));
  }

  private Set<Long> repeatedHashes(PartitionRows rows) {
    try (var hashes = new SortedHashes(HASHES_IN_MEMORY)) {
      forEachKey(rows, key -> hashes.add(hash(key)));
      hashes.sort();
      Set<Long> repeated = new HashSet<>();
      while (hashes.hasNext() && repeated.size() < MAX_SUSPECTS) {
        long next = hashes.next();
        if (hashes.hasNext() && hashes.peek() == next) {
          repeated.add(next);
        }
      }
      return repeated;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Partition columns are left out of the key, since all these rows have the same values there. */
  private void forEachKey(PartitionRows rows, Consumer<byte[]> action) {
    List<String> names = rows.encoding().columns().stream().map(Column::name).toList();
    List<Integer> indexes = rule.key().stream().map(names::indexOf).filter(i -> i >= 0).toList();
    rows.forEachRow(
        row -> {
          List<String> key = indexes.stream().map(row::get).toList();
          if (rule.nullsAreEqual() || !key.contains(CellText.NULL)) {
            action.accept(String.join(",", key).getBytes(UTF_8));
          }
        });
  }
}
