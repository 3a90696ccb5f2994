package dev.hivespeedy.format.raw;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/** The file as stored. Its failures are unchecked, which tells them from a decompressor's. */
final class StoredStream extends BulkStream {
  StoredStream(InputStream stored) {
    super(stored);
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    try {
      return source.read(into, offset, length);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
