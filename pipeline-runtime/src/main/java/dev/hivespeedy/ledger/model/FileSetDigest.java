package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.StoredFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/**
 * Stands for a set of raw files by their number and the sum of their keys' hashes. Its size does
 * not depend on the number of files, nor its value on their order.
 */
public record FileSetDigest(long files, long digest) {
  public static final FileSetDigest EMPTY = new FileSetDigest(0, 0);

  /** A digest that stays the same as long as no file comes, goes or changes. */
  public static FileSetDigest ofVersions(List<StoredFile> versions) {
    FileSetDigest digest = EMPTY;
    for (StoredFile version : versions) {
      digest = digest.plus(version.toString());
    }
    return digest;
  }

  public FileSetDigest plus(String key) {
    UUID hash = UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8));
    return new FileSetDigest(
        files + 1, digest + (hash.getMostSignificantBits() ^ hash.getLeastSignificantBits()));
  }
}
