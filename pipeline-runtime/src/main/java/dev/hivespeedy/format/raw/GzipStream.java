package dev.hivespeedy.format.raw;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;

/**
 * The members of a gzip file (RFC 1952). The JDK's stream ends without an error when the next
 * member is slow to arrive, or has a damaged header.
 */
final class GzipStream extends BulkStream {
  private static final int MAGIC_AND_METHOD = 0x088B1F;
  private static final int HAS_HEADER_CRC = 2;
  private static final int HAS_EXTRA = 4;
  private static final int HAS_NAME = 8;
  private static final int HAS_COMMENT = 16;

  private final ByteBuffer input = ByteBuffer.allocate(32 << 10).limit(0);
  private final Inflater inflater = new Inflater(true);
  private final CRC32 crc = new CRC32();
  private boolean inMember;

  GzipStream(InputStream source) {
    super(source);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = 0;
    while (count == 0 && length > 0) {
      if (!inMember) {
        if (!hasInputAfterPadding()) {
          return -1;
        }
        readHeader();
      } else if (inflater.finished()) {
        readTrailer();
      } else {
        count = inflate(into, offset, length);
      }
    }
    return count;
  }

  /** Passes over NUL bytes between members, which a crash or a tape's padding leaves. */
  private boolean hasInputAfterPadding() throws IOException {
    while (hasInput() && input.get(input.position()) == 0) {
      input.get();
    }
    return input.hasRemaining();
  }

  private void readHeader() throws IOException {
    if (number(3) != MAGIC_AND_METHOD) {
      throw new ZipException("other bytes stand where a member should begin");
    }
    int flags = number(1);
    skipInput(6); // time, compression level, operating system
    if ((flags & HAS_EXTRA) != 0) {
      skipInput(number(2));
    }
    for (int texts = Integer.bitCount(flags & (HAS_NAME | HAS_COMMENT)); texts > 0; ) {
      texts -= number(1) == 0 ? 1 : 0;
    }
    if ((flags & HAS_HEADER_CRC) != 0) {
      skipInput(2);
    }
    inflater.reset();
    crc.reset();
    inMember = true;
  }

  private int inflate(byte[] into, int offset, int length) throws IOException {
    boolean starved = !hasInput();
    inflater.setInput(input);
    long before = inflater.getBytesWritten();
    int count;
    try {
      count = inflater.inflate(into, offset, length);
    } catch (DataFormatException e) {
      // What came before the error is readable, and the next call meets the error again.
      count = (int) (inflater.getBytesWritten() - before);
      if (count == 0) {
        throw new IOException(e.getMessage(), e);
      }
    }
    if (count == 0 && starved) {
      throw cutShort();
    }
    crc.update(into, offset, count);
    return count;
  }

  private void readTrailer() throws IOException {
    if (number(4) != (int) crc.getValue() || number(4) != (int) inflater.getBytesWritten()) {
      throw new ZipException("a checksum is wrong");
    }
    inMember = false;
  }

  /** A little-endian number of so many bytes. */
  private int number(int bytes) throws IOException {
    int value = 0;
    for (int i = 0; i < bytes; i++) {
      if (!hasInput()) {
        throw cutShort();
      }
      value |= (input.get() & 0xFF) << (8 * i);
    }
    return value;
  }

  private void skipInput(int bytes) throws IOException {
    for (int i = 0; i < bytes; i++) {
      number(1);
    }
  }

  private boolean hasInput() throws IOException {
    if (!input.hasRemaining()) {
      input.position(0).limit(Math.max(0, source.read(input.array())));
    }
    return input.hasRemaining();
  }

  private static EOFException cutShort() {
    return new EOFException("it is truncated");
  }

  @Override
  public void close() throws IOException {
    inflater.end();
    super.close();
  }
}
