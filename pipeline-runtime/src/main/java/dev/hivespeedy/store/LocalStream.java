package dev.hivespeedy.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Objects;

/** Streams a byte range of a local file. */
final class LocalStream extends InputStream {
  /**
   * Reads are capped because the JDK keeps a native buffer of the requested size for each thread.
   */
  private static final int MAX_READ_BYTES = 1 << 20;

  private final String description;
  private final FileChannel file;
  private final long end;
  private final Runnable check;
  private long position;

  /** {@code check} runs after each read, and throws if the file has changed. */
  LocalStream(String description, FileChannel file, long offset, long end, Runnable check) {
    this.description = description;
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
      throw LocalFaults.failure("read", description, e);
    }
    check.run();
    if (count < 0) {
      throw new StoreException.Gone(description + " was cut short while it was read.", null);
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
      throw LocalFaults.failure("close", description, e);
    }
  }
}
