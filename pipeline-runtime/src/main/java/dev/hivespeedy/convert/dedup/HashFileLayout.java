package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.ledger.model.HashFile;
import dev.hivespeedy.store.Checksum;
import java.nio.ByteBuffer;

/**
 * Where everything is in a file of this many hashes. The file has an index, then the fingerprints,
 * then the hashes. The last two sections are divided into blocks that can be read and checked
 * alone. The index is the format's version, and then one {@link Block} for each block.
 */
record HashFileLayout(int hashes) {
  static final byte VERSION = 1;
  static final int BLOCK_HASHES = 1024;

  enum Section {
    FINGERPRINTS(HashFile.FINGERPRINT_BYTES),
    HASHES(Hashes.HASH_BYTES);

    final int bytesPerHash;

    Section(int bytesPerHash) {
      this.bytesPerHash = bytesPerHash;
    }
  }

  /**
   * What the index says of one block.
   *
   * @param first the high half of its smallest hash
   * @param last the high half of its largest hash
   */
  record Block(long first, long last, Checksum fingerprints, Checksum hashes) {
    static final int BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

    static Block readFrom(ByteBuffer index) {
      return new Block(
          index.getLong(),
          index.getLong(),
          new Checksum(index.getInt()),
          new Checksum(index.getInt()));
    }

    void writeTo(ByteBuffer index) {
      index.putLong(first).putLong(last).putInt(fingerprints.crc32c()).putInt(hashes.crc32c());
    }

    Checksum checksumOf(Section section) {
      return section == Section.FINGERPRINTS ? fingerprints : hashes;
    }
  }

  /**
   * A hash's place between the first and the last of its block, in 31 bits. Fingerprints are in the
   * order of their hashes, and about one new key in a million meets an equal one in a file.
   */
  static int fingerprint(long high, long first, long last) {
    int spanBits = Long.SIZE - Long.numberOfLeadingZeros(last - first);
    return (int) ((high - first) >>> Math.max(0, spanBits - (Integer.SIZE - 1)));
  }

  int blocks() {
    return (hashes + BLOCK_HASHES - 1) / BLOCK_HASHES;
  }

  int indexBytes() {
    return 1 + blocks() * Block.BYTES;
  }

  int fileBytes() {
    return start(Section.HASHES, blocks());
  }

  /** How many hashes come before a block. The block after the last stands for the end. */
  int hashesBefore(int block) {
    return Math.min(hashes, block * BLOCK_HASHES);
  }

  int start(Section section, int block) {
    int fingerprints = section == Section.HASHES ? hashes * HashFile.FINGERPRINT_BYTES : 0;
    return indexBytes() + fingerprints + hashesBefore(block) * section.bytesPerHash;
  }

  int length(Section section, int block) {
    return start(section, block + 1) - start(section, block);
  }
}
