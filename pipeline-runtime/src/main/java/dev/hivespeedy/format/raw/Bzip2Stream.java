package dev.hivespeedy.format.raw;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.jspecify.annotations.Nullable;

/** The streams of a bzip2 file. */
final class Bzip2Stream extends BulkStream {
  private @Nullable InputStream blocks;

  Bzip2Stream(InputStream source) {
    super(source);
  }

  /** A byte at a time: the library's bulk read drops a good block's end if the next is damaged. */
  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (length == 0) {
      return 0;
    }
    if (blocks == null) {
      blocks = new BZip2CompressorInputStream(new BufferedInputStream(source), true);
    }
    int next = blocks.read();
    if (next < 0) {
      return -1;
    }
    into[offset] = (byte) next;
    return 1;
  }
}
