package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import org.xerial.snappy.Snappy;

/** Hadoop's framing of Snappy: blocks, each after its plain and its compressed length. */
final class SnappyCompressor implements Compressor {
  /** A block must fit the reader's buffer of 256 KiB, even if compression makes it larger. */
  private static final int BLOCK_BYTES = 128 << 10;

  @Override
  public void compress(Bytes plain, Bytes out) {
    if (plain.size() == 0) {
      out.putInt(0);
    }
    for (int from = 0; from < plain.size(); from += BLOCK_BYTES) {
      putBlock(plain.array(), from, Math.min(BLOCK_BYTES, plain.size() - from), out);
    }
  }

  private static void putBlock(byte[] plain, int from, int length, Bytes out) {
    out.putInt(length);
    out.putInt(0);
    int start = out.size();
    byte[] target = out.reserve(Snappy.maxCompressedLength(length));
    try {
      out.resize(start + Snappy.compress(plain, from, length, target, start));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.setInt(start - Integer.BYTES, out.size() - start);
  }
}
