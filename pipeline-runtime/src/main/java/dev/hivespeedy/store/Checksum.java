package dev.hivespeedy.store;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.apache.hadoop.util.CrcUtil;

/** The CRC-32C of some bytes. Unlike an ETag, it depends only on the bytes. */
public record Checksum(int crc32c) {
  public static final Checksum EMPTY = new Checksum(0);

  public static Checksum of(ByteBuffer bytes) {
    var crc = new CRC32C();
    crc.update(bytes.duplicate());
    return new Checksum((int) crc.getValue());
  }

  public static Checksum of(byte[] bytes, int offset, int length) {
    return of(ByteBuffer.wrap(bytes, offset, length));
  }

  /** Reads the stream to its end, and closes it. */
  public static Checksum of(InputStream in) {
    return finish(checking(in));
  }

  /** Wraps a stream for {@link #finish}. */
  public static CheckedInputStream checking(InputStream in) {
    return new CheckedInputStream(in, new CRC32C());
  }

  /** Reads the rest of the stream, closes it, and returns the checksum of all its bytes. */
  public static Checksum finish(CheckedInputStream in) {
    try (in) {
      in.transferTo(OutputStream.nullOutputStream());
      return new Checksum((int) in.getChecksum().getValue());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Appends the checksum of the next {@code length} bytes, without reading any bytes. */
  public Checksum then(Checksum next, long length) {
    return new Checksum(
        CrcUtil.compose(crc32c, next.crc32c, length, CrcUtil.CASTAGNOLI_POLYNOMIAL));
  }

  @JsonCreator(mode = JsonCreator.Mode.DELEGATING)
  static Checksum parse(String hex) {
    return new Checksum(HexFormat.fromHexDigits(hex));
  }

  @JsonValue
  @Override
  public String toString() {
    return HexFormat.of().toHexDigits(crc32c);
  }
}
