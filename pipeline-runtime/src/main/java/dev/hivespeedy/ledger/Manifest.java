package dev.hivespeedy.ledger;

import java.nio.charset.StandardCharsets;
import java.util.UUID;

/**
 * A collection of raw files, as their number and the sum of their keys' hashes. It is the same size
 * for 500,000 files as for one, and the same in whatever order they are added.
 */
public record Manifest(long files, long digest) {
  public static final Manifest EMPTY = new Manifest(0, 0);

  public Manifest plus(String key) {
    UUID hash = UUID.nameUUIDFromBytes(key.getBytes(StandardCharsets.UTF_8));
    return new Manifest(
        files + 1, digest + (hash.getMostSignificantBits() ^ hash.getLeastSignificantBits()));
  }
}
