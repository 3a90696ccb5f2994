package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.Chunk;
import org.jspecify.annotations.Nullable;

/** A chunk is missing, or does not hold the bytes that the ledger describes. */
final class UnusableChunk extends RuntimeException {
  UnusableChunk(@Nullable String why) {
    super(why);
  }

  static UnusableChunk damaged(Chunk chunk) {
    return new UnusableChunk("the checksum of " + chunk.key() + " is not the ledger's");
  }
}
