package dev.hivespeedy.store;

import java.io.InputStream;
import java.util.Objects;

/** Streams a byte range of a file whose length is known. */
abstract class RangeStream extends InputStream {
  private final long end;
  private long position;

  RangeStream(long offset, long end) {
    this.position = offset;
    this.end = end;
  }

  /** Reads up to {@code length} bytes at {@code position}, and returns their number. */
  abstract int readAt(long position, byte[] into, int offset, int length);

  final long remaining() {
    return end - position;
  }

  @Override
  public final int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public final int read(byte[] into, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    if (remaining() <= 0) {
      return -1;
    }
    int count = readAt(position, into, offset, (int) Math.min(length, remaining()));
    position += count;
    return count;
  }

  /** A gzip reader needs this, or it takes the end of one member for the end of the file. */
  @Override
  public final int available() {
    return (int) Math.min(Integer.MAX_VALUE, remaining());
  }
}
