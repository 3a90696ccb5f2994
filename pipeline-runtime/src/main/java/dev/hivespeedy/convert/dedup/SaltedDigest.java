package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Slice;
import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.util.UUID;
import org.apache.commons.codec.digest.DigestUtils;

/**
 * The first 128 bits of the SHA-256 of a salt and a message. The salt is random, so nobody can
 * search in advance for two keys with one hash. Not thread-safe.
 */
final class SaltedDigest {
  /** Small pieces are collected up to this size, because each call of the digest has a cost. */
  private static final int BUFFER_BYTES = 4 << 10;

  private final MessageDigest sha256 = DigestUtils.getSha256Digest();
  private final Bytes buffer = new Bytes();
  private final UUID salt;

  SaltedDigest(UUID salt) {
    this.salt = salt;
  }

  /** Begins a message, and forgets one that was not finished. */
  void begin() {
    sha256.reset();
    buffer.clear();
    put(salt.getMostSignificantBits(), Long.BYTES);
    put(salt.getLeastSignificantBits(), Long.BYTES);
  }

  /** Appends the lowest {@code bytes} bytes of a number. */
  void put(long number, int bytes) {
    if (buffer.size() >= BUFFER_BYTES) {
      flush();
    }
    buffer.putNumber(number, bytes);
  }

  /** Appends the length and then the bytes, so that no byte can pass for one of the next value. */
  void put(Slice bytes) {
    put(bytes.length(), Integer.BYTES);
    if (bytes.length() < BUFFER_BYTES) {
      buffer.put(bytes);
    } else {
      flush();
      sha256.update(bytes.array(), bytes.from(), bytes.length());
    }
  }

  void finishInto(Hashes hashes) {
    flush();
    ByteBuffer digest = ByteBuffer.wrap(sha256.digest());
    hashes.add(digest.getLong(0), digest.getLong(Long.BYTES));
  }

  private void flush() {
    sha256.update(buffer.array(), 0, buffer.size());
    buffer.clear();
  }
}
