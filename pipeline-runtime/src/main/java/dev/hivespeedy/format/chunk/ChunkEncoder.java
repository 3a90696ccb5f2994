package dev.hivespeedy.format.chunk;

import java.nio.ByteBuffer;
import java.util.function.IntPredicate;

/**
 * Encodes staged rows as chunks. A chunk is a run of row groups, and chunks are later joined into
 * table files. Not thread-safe.
 */
public interface ChunkEncoder extends AutoCloseable {
  IntPredicate ALL_ROWS = row -> true;

  /** Adds staged rows, each with its line feed. Each is stored or rejected. */
  default void add(byte[] lines, int offset, int length, RejectSink rejects) {
    add(lines, offset, length, ALL_ROWS, rejects);
  }

  /**
   * Adds staged rows, and leaves some out.
   *
   * @param isKept is asked once for each row that is not rejected, by its index among these lines
   */
  void add(byte[] lines, int offset, int length, IntPredicate isKept, RejectSink rejects);

  /** About how many bytes the current chunk has. */
  long size();

  /** About the most heap that the encoder would need if the current chunk were finished now. */
  long heapBytes();

  /** Ends the current chunk, which may be empty, and begins the next. */
  Encoded finish();

  @Override
  void close();

  /**
   * A chunk. Its bytes are valid until the encoder is used again or closed.
   *
   * @param bytes its row groups, then its index
   */
  record Encoded(ByteBuffer bytes, int indexBytes, long rows) {
    public ByteBuffer rowGroups() {
      return bytes.slice(bytes.position(), bytes.remaining() - indexBytes);
    }

    public ChunkIndex index() {
      byte[] index = new byte[indexBytes];
      bytes.get(bytes.limit() - indexBytes, index);
      return new ChunkIndex(bytes.remaining() - indexBytes, index);
    }
  }
}
