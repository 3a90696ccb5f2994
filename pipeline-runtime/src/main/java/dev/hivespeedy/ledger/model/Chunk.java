package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import org.jspecify.annotations.Nullable;

/**
 * Encoded row groups in the staging store, which wait to be joined into a table file.
 *
 * @param bytes the size of the row groups. {@code checksum} covers the same bytes
 * @param index describes what follows the row groups in the chunk's file. It is null for a format
 *     without a footer
 * @param version null if the chunk is too small to be copied, or if no ETag is known to stand for
 *     its bytes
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

  /** Roughly how many bytes the chunk adds to a table file. */
  public long bytesWithIndex() {
    return bytes + (index == null ? 0 : index.bytes());
  }
}
