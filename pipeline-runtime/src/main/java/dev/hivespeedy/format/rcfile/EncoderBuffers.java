package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.BufferPool;
import dev.hivespeedy.format.bytes.Bytes;
import java.util.List;
import java.util.stream.Stream;

/**
 * The buffers of one RCFile encoder. A later encoder reuses them.
 *
 * @param values a row group's columns, compressed
 */
record EncoderBuffers(List<Bytes> columns, Bytes values, Bytes chunk) {
  /**
   * Each column's buffer keeps its greatest size, so together they can far exceed one row group.
   * Above this total they are freed.
   */
  private static final int MAX_GROUP_BYTES = 24 << 20;

  private static final BufferPool<EncoderBuffers> POOL = new BufferPool<>();

  /**
   * Returns empty buffers. Used ones are taken only if they are not far larger than the chunk
   * needs, because the caller has reserved no memory for more.
   */
  static EncoderBuffers take(int columns, long chunkBytes) {
    EncoderBuffers used = POOL.take(() -> fresh(columns));
    long capacity = capacity(used.columns) + capacity(List.of(used.values, used.chunk));
    return used.columns.size() == columns && capacity / 3 <= chunkBytes ? used : fresh(columns);
  }

  private static long capacity(List<Bytes> buffers) {
    return buffers.stream().mapToLong(bytes -> bytes.array().length).sum();
  }

  private static EncoderBuffers fresh(int columns) {
    return new EncoderBuffers(
        Stream.generate(Bytes::new).limit(columns).toList(), new Bytes(), new Bytes());
  }

  /** Empties the row group's buffers, and frees them if they have grown too large. */
  void clearGroup() {
    List<Bytes> group = Stream.concat(columns.stream(), Stream.of(values)).toList();
    group.forEach(capacity(group) > MAX_GROUP_BYTES ? Bytes::release : Bytes::clear);
  }

  void giveBack() {
    clearGroup();
    chunk.clear();
    POOL.giveBack(this);
  }
}
