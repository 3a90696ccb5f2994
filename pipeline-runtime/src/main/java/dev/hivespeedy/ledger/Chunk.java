package dev.hivespeedy.ledger;

import dev.hivespeedy.store.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * Encoded row groups in the staging store, waiting to be joined into a table file.
 *
 * @param bytes of the row groups, as is {@code checksum}
 * @param index what follows them in the chunk's file; null for a format with no footer
 */
public record Chunk(String key, long bytes, long rows, Checksum checksum, @Nullable Index index) {
  /** What the table file's footer needs to know of the row groups. */
  public record Index(int bytes, Checksum checksum) {}

  /** About how much it adds to a table file. */
  public long bytesWithIndex() {
    return bytes + (index == null ? 0 : index.bytes());
  }
}
