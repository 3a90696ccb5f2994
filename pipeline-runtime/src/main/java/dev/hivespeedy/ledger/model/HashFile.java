package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.Checksum;
import java.util.List;

/**
 * A file in the work store with sorted hashes of de-duplication keys. Together, a partition's hash
 * files have the key of each of its rows once.
 *
 * @param first the high half of the smallest hash
 * @param last the high half of the largest hash
 * @param index the checksum of the file's index, which has the checksums of all else
 */
public record HashFile(String key, int hashes, long first, long last, Checksum index) {
  /** The size of a hash's fingerprint. A large conversion reads that of every earlier row. */
  public static final int FINGERPRINT_BYTES = Integer.BYTES;

  public static long hashesIn(List<HashFile> files) {
    return files.stream().mapToLong(HashFile::hashes).sum();
  }
}
