package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.StoredFile;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.UUID;

/**
 * A collection of raw files, as their number and the sum of their keys' hashes. It is the same size
 * for 500,000 files as for one, and the same in whatever order they are added.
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
