package dev.hivespeedy.cli.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.convert.dedup.KeyColumns;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Transform.Deduplication;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.codec.digest.DigestUtils;

/** Looks for rows of a partition that share the key of {@code deduplicate}, in bounded memory. */
public record RepeatedKeys(Deduplication rule, Partitioning partitioning) {
  private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();
  private static final int HASHES_IN_MEMORY = 2 << 20;

  /** Far fewer hashes than this are equal by chance, even among billions of rows. */
  private static final int MAX_SUSPECTS = 10_000;

  /** It reads the rows once for their hashes, and again only to compare keys with equal hashes. */
  public boolean areIn(Partition partition, PartitionRows rows) {
    return KeyColumns.of(rule, rows.encoding().columns(), partitioning, partition)
        .filter(columns -> areIn(rows, columns))
        .isPresent();
  }

  private static boolean areIn(PartitionRows rows, KeyColumns columns) {
    Set<Long> suspects = repeatedHashes(rows, columns);
    Set<String> seen = new HashSet<>();
    var repeated = new AtomicBoolean();
    if (!suspects.isEmpty()) {
      forEachKey(
          rows,
          columns,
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

  private static Set<Long> repeatedHashes(PartitionRows rows, KeyColumns columns) {
    try (var hashes = new SortedHashes(HASHES_IN_MEMORY)) {
      forEachKey(rows, columns, key -> hashes.add(hash(key)));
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

  private static void forEachKey(PartitionRows rows, KeyColumns columns, Consumer<byte[]> action) {
    rows.forEachRow(
        row -> {
          List<String> key = columns.positions().stream().map(row::get).toList();
          if (columns.nullsAreEqual() || !key.contains(CellText.NULL)) {
            action.accept(String.join(",", key).getBytes(UTF_8));
          }
        });
  }
}
