package dev.hivespeedy.store;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/** Streams a byte range of a local file. */
final class LocalStream extends RangeStream {
  /** The JDK keeps a native buffer of the size that is read for each thread, so cap it. */
  private static final int MAX_READ_BYTES = 1 << 20;

  private final String description;
  private final FileChannel file;
  private final Runnable check;

  /** {@code check} runs after each read, and throws if the file has changed. */
  LocalStream(String description, FileChannel file, long offset, long end, Runnable check) {
    super(offset, end);
    this.description = description;
    this.file = file;
    this.check = check;
  }

  @Override
  int readAt(long position, byte[] into, int offset, int length) {
    int wanted = Math.min(length, MAX_READ_BYTES);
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

    return count;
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
