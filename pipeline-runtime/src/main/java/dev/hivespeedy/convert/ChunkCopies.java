package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.store.Checksum;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Optional;
import org.apache.commons.io.input.BoundedInputStream;

/**
 * Finds the version of a chunk that the store may copy. A copy's bytes never pass through the
 * worker, so the copy request names an ETag under which the chunk is known to be intact.
 */
record ChunkCopies(Store staging) {

  /**
   * Returns the version to record for a chunk that was just uploaded, or nothing if the chunk is
   * too small to be copied.
   */
  static Optional<Chunk.Version> version(String etag, ByteBuffer rowGroups) {
    if (rowGroups.remaining() <= Store.MIN_PART_BYTES) {
      return Optional.empty();
    }
    ByteBuffer lead = rowGroups.slice(rowGroups.position(), Chunk.Version.LEAD_BYTES);
    return Optional.of(new Chunk.Version(etag, Checksum.of(lead)));
  }

  /**
   * Returns the recorded version if the chunk still has that ETag, since the store checked its
   * checksum on upload. Otherwise it reads and checks the chunk. That is needed if an older release
   * wrote it, if it is on a local disk, or if it was rewritten.
   *
   * @throws UnusableChunk if the chunk is missing or its bytes are not the encoder's
   */
  Chunk.Version intactVersion(Chunk chunk) {
    StoredFile file =
        staging.head(chunk.key()).orElseThrow(() -> new UnusableChunk(chunk.key() + " is missing"));
    Chunk.Version recorded = chunk.version();
    return recorded != null && recorded.etag().equals(file.etag()) ? recorded : check(chunk, file);
  }

  private Chunk.Version check(Chunk chunk, StoredFile file) {
    try (InputStream in = staging.open(file)) {
      long restBytes = chunk.bytes() - Chunk.Version.LEAD_BYTES;
      Checksum lead = checksumOfNext(in, Chunk.Version.LEAD_BYTES);
      Checksum whole = lead.then(checksumOfNext(in, restBytes), restBytes);
      if (file.size() != chunk.bytesWithIndex() || !whole.equals(chunk.checksum())) {
        throw UnusableChunk.damaged(chunk);
      }
      return new Chunk.Version(file.etag(), lead);
    } catch (IOException e) {
      throw new UnusableChunk(e.getMessage());
    }
  }

  private static Checksum checksumOfNext(InputStream in, long bytes) throws IOException {
    return Checksum.of(
        BoundedInputStream.builder()
            .setInputStream(in)
            .setMaxCount(bytes)
            .setPropagateClose(false)
            .get());
  }
}
