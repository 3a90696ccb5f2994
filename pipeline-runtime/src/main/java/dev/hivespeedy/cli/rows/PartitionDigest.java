package dev.hivespeedy.cli.rows;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import net.jpountz.xxhash.XXHash64;
import net.jpountz.xxhash.XXHashFactory;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/** Hashes of one table's rows in a partition, which do not depend on the order of the rows. */
final class PartitionDigest implements AutoCloseable {
  private static final XXHash64 HASH = XXHashFactory.fastestJavaInstance().hash64();
  private static final int FILTER_BITS = 1 << 23;

  final SortedHashes hashes;

  /** For each column, the sum of its cells' hashes. */
  final long[] columnSums;

  private final @Nullable PartitionRows files;
  private final Set<Long> examples = new HashSet<>();
  private final BitSet maybeUnmatched = new BitSet();
  private long rows;
  private long unmatched;

  /** {@code files} is null if the table lacks the partition. */
  PartitionDigest(@Nullable PartitionRows files, int width, int hashesInMemory) {
    this.files = files;
    this.columnSums = new long[width];
    this.hashes = new SortedHashes(hashesInMemory);
  }

  void read() throws IOException {
    forEachRow(
        row -> {
          rows++;
          hashes.add(hash(row, columnSums));
        });
    hashes.sort();
  }

  /** Consumes the next hash as a row that the other side lacks, or has less often. */
  void takeUnmatched() {
    long hash = hashes.next();
    unmatched++;
    maybeUnmatched.set(Math.floorMod(hash, FILTER_BITS));
    if (examples.size() < PartitionDiff.EXAMPLES) {
      examples.add(hash);
    }
  }

  /**
   * Rereads the files to return a few unmatched rows, and passes every unmatched row to {@code
   * onUnmatched}. It finds them with a bit filter, so with millions of unmatched rows some matched
   * ones are passed too.
   */
  List<List<String>> examples(Consumer<List<String>> onUnmatched) {
    List<List<String>> found = new ArrayList<>();
    long[] unused = new long[columnSums.length];
    if (unmatched > 0) {
      forEachRow(
          row -> {
            long hash = hash(row, unused);
            if (examples.remove(hash)) {
              found.add(row);
            }
            if (maybeUnmatched.get(Math.floorMod(hash, FILTER_BITS))) {
              onUnmatched.accept(row);
            }
          });
    }
    return found;
  }

  PartitionDiff.Count count() {
    return new PartitionDiff.Count(files != null, rows, unmatched);
  }

  /** Pads the rows with NULL for the columns that the files lack, as readers do. */
  private void forEachRow(Consumer<List<String>> action) {
    if (files != null) {
      List<String> nulls =
          Collections.nCopies(
              Math.max(0, columnSums.length - files.encoding().columns().size()), CellText.NULL);
      files.forEachRow(
          row -> action.accept(ListUtils.union(row, nulls).subList(0, columnSums.length)));
    }
  }

  private static long hash(List<String> row, long[] sums) {
    var cells = ByteBuffer.allocate(Long.BYTES * sums.length);
    for (int i = 0; i < sums.length; i++) {
      long cell = hash(row.get(i).getBytes(UTF_8));
      sums[i] += cell;
      cells.putLong(cell);
    }
    return hash(cells.array());
  }

  private static long hash(byte[] bytes) {
    return HASH.hash(bytes, 0, bytes.length, 0);
  }

  @Override
  public void close() throws IOException {
    hashes.close();
  }
}
