package dev.hivespeedy.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Objects;

/** A range of a local file. */
final class LocalStream extends InputStream {
  /** The JDK reads through native memory of the size asked for, and keeps that per thread. */
  private static final int MAX_READ_BYTES = 1 << 20;

  private final String place;
  private final FileChannel file;
  private final long end;
  private final Runnable check;
  private long position;

  /** {@code check} runs after each read, and throws if the bytes are not to be trusted. */
  LocalStream(String place, FileChannel file, long offset, long end, Runnable check) {
    this.place = place;
    this.file = file;
    this.position = offset;
    this.end = end;
    this.check = check;
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, into.length);
    if (length == 0) {
      return 0;
    }
    if (position == end) {
      return -1;
    }
    int wanted = (int) Math.min(Math.min(length, MAX_READ_BYTES), end - position);
    int count;
    try {
      count = file.read(ByteBuffer.wrap(into, offset, wanted), position);
    } catch (IOException e) {
      throw LocalFaults.failure("read", place, e);
    }
    check.run();
    if (count < 0) {
      throw new StoreException.Gone(place + " was cut short while it was read.", null);
    }
    position += count;
    return count;
  }

  /** Without it, a gzip reader takes the end of one member for the end of the file. */
  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, end - position);
  }

  @Override
  public void close() {
    try {
      file.close();
    } catch (IOException e) {
      throw LocalFaults.failure("close", place, e);
    }
  }
}
