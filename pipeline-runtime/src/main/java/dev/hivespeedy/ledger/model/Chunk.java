package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import org.jspecify.annotations.Nullable;

/**
 * Encoded row groups in the staging store, waiting to be joined into a table file.
 *
 * @param bytes of the row groups, as is {@code checksum}
 * @param index what follows them in the chunk's file; null for a format with no footer
 * @param version null if the chunk is too small to be copied, or no ETag vouches for its bytes
 */
public record Chunk(
    String key,
    long bytes,
    long rows,
    Checksum checksum,
    @Nullable Index index,
    @Nullable Version version) {

  /**
   * A version of the chunk's file that is known to hold the encoder's bytes.
   *
   * @param lead the checksum of the first {@link #LEAD_BYTES}. Up to that many may be needed to
   *     fill the part before the copied one, and those pass through the worker
   */
  public record Version(String etag, Checksum lead) {
    public static final int LEAD_BYTES = Store.MIN_PART_BYTES;
  }

  /** What the table file's footer needs to know of the row groups. */
  public record Index(int bytes, Checksum checksum) {}

  /** About how much it adds to a table file. */
  public long bytesWithIndex() {
    return bytes + (index == null ? 0 : index.bytes());
  }
}
