package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.BufferPool;
import dev.hivespeedy.format.bytes.Bytes;
import java.util.List;
import java.util.stream.Stream;

/**
 * The memory of one encoder, which the next takes over.
 *
 * @param values a row group's columns, compressed
 */
record EncoderBuffers(List<Bytes> columns, Bytes values, Bytes chunk) {
  /** Each column is as large as it has ever been, and they need not be large at the same time. */
  private static final int MAX_GROUP_BYTES = 24 << 20;

  private static final BufferPool<EncoderBuffers> SPARES = new BufferPool<>();

  /**
   * Returns empty buffers. Used ones are taken only if they are not far larger than the chunk
   * needs, because the caller has reserved no memory for more.
   */
  static EncoderBuffers take(int columns, long chunkBytes) {
    EncoderBuffers used = SPARES.take(() -> fresh(columns));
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

  /** Empties the row group's, and lets go of them if they have grown too large. */
  void clearGroup() {
    List<Bytes> group = Stream.concat(columns.stream(), Stream.of(values)).toList();
    group.forEach(capacity(group) > MAX_GROUP_BYTES ? Bytes::release : Bytes::clear);
  }

  void giveBack() {
    clearGroup();
    chunk.clear();
    SPARES.giveBack(this);
  }
}
