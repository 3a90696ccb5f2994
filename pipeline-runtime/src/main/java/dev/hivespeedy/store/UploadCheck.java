package dev.hivespeedy.store;

import java.nio.ByteBuffer;
import java.util.Base64;
import java.util.function.Function;
import org.apache.commons.codec.digest.DigestUtils;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.exception.SdkException;

/**
 * Adds checksums to one kind of upload request, so that the store rejects damaged bytes.
 *
 * <p>CRC-32C is very cheap, but some S3-compatible stores ignore or reject its header. All of them
 * check {@code Content-MD5}. The first request therefore carries both. If the response echoes the
 * CRC, later requests carry only the CRC, and otherwise only the MD5. Thread-safe.
 */
final class UploadCheck {
  /** The values of a request's two headers, in Base64. At least one is set. */
  record Digests(@Nullable String crc32c, @Nullable String md5) {}

  private enum Support {
    UNKNOWN,
    CHECKS,
    DOES_NOT_CHECK
  }

  private volatile Support support = Support.UNKNOWN;

  /**
   * Sends the bytes, and returns the store's response.
   *
   * @param echoedCrc extracts the CRC-32C from a response
   */
  <T> T send(
      ByteBuffer bytes, Function<Digests, T> request, Function<T, @Nullable String> echoedCrc) {
    Support known = support;
    if (known != Support.DOES_NOT_CHECK) {
      String crc = crc32c(bytes);
      try {
        T answer = request.apply(new Digests(crc, known == Support.CHECKS ? null : md5(bytes)));
        support = crc.equals(echoedCrc.apply(answer)) ? Support.CHECKS : Support.DOES_NOT_CHECK;
        return answer;
      } catch (SdkException e) {
        // If the store has checked a CRC before, the header is not why it rejects this request.
        if (known == Support.CHECKS || !S3Faults.mayRefuseChecksumHeader(e)) {
          throw e;
        }
      }
    }
    T answer = request.apply(new Digests(null, md5(bytes)));
    support = Support.DOES_NOT_CHECK;
    return answer;
  }

  private static String crc32c(ByteBuffer bytes) {
    byte[] bigEndian =
        ByteBuffer.allocate(Integer.BYTES).putInt(Checksum.of(bytes).crc32c()).array();
    return Base64.getEncoder().encodeToString(bigEndian);
  }

  private static String md5(ByteBuffer bytes) {
    return Base64.getEncoder()
        .encodeToString(DigestUtils.digest(DigestUtils.getMd5Digest(), bytes.duplicate()));
  }
}
