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

  private static final long MAX_CHUNK_BYTES = Runtime.getRuntime().maxMemory() / 32;

  private static final BufferPool<EncoderBuffers> SPARES = new BufferPool<>();

  /** Empty ones. */
  static EncoderBuffers take(int columns) {
    EncoderBuffers spare = SPARES.take(() -> fresh(columns));
    return spare.columns.size() == columns ? spare : fresh(columns);
  }

  private static EncoderBuffers fresh(int columns) {
    return new EncoderBuffers(
        Stream.generate(Bytes::new).limit(columns).toList(), new Bytes(), new Bytes());
  }

  /** Empties the row group's, and lets go of them if they have grown too large. */
  void clearGroup() {
    List<Bytes> group = Stream.concat(columns.stream(), Stream.of(values)).toList();
    long capacity = group.stream().mapToLong(bytes -> bytes.array().length).sum();
    group.forEach(capacity > MAX_GROUP_BYTES ? Bytes::release : Bytes::clear);
  }

  void giveBack() {
    clearGroup();
    if (chunk.array().length > MAX_CHUNK_BYTES) {
      chunk.release();
    }
    chunk.clear();
    SPARES.giveBack(this);
  }
}
