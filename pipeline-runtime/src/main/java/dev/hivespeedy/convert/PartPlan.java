package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.Chunk;
import java.util.ArrayList;
import java.util.List;

/**
 * One part of a table file's upload. {@link #of} divides a file into parts so that all but the last
 * have the store's minimum size.
 */
sealed interface PartPlan {

  /** Some bytes of a chunk. */
  record Range(Chunk chunk, long offset, long length) {
    boolean isWhole() {
      return length == chunk.bytes();
    }
  }

  /**
   * A part that the store copies from a chunk, so that its bytes do not pass through the worker.
   */
  record Copied(Range range) implements PartPlan {}

  /**
   * A part that the worker reads and uploads. A part with the header or the footer is always
   * relayed.
   */
  record Relayed(List<Range> ranges) implements PartPlan {}

  static List<PartPlan> of(
      int headerBytes, List<Chunk> chunks, int footerBytes, long minPartBytes) {
    List<PartPlan> parts = new ArrayList<>();
    List<Range> relayed = new ArrayList<>();
    long filled = headerBytes;
    for (int i = 0; i < chunks.size(); i++) {
      Chunk chunk = chunks.get(i);
      long filling = filled == 0 ? 0 : minPartBytes - filled;
      long rest = chunk.bytes() - filling;
      // S3 copies a range only from an object that is larger than the minimum part size.
      boolean copy =
          chunk.bytes() > minPartBytes
              && (rest >= minPartBytes || (i == chunks.size() - 1 && footerBytes == 0));
      long relay = copy ? filling : chunk.bytes();
      if (relay > 0) {
        relayed.add(new Range(chunk, 0, relay));
        filled += relay;
      }
      if (filled >= minPartBytes) {
        parts.add(new Relayed(List.copyOf(relayed)));
        relayed.clear();
        filled = 0;
      }
      if (copy) {
        parts.add(new Copied(new Range(chunk, filling, rest)));
      }
    }
    if (filled + footerBytes > 0) {
      parts.add(new Relayed(List.copyOf(relayed)));
    }
    return parts;
  }
}
