package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.codec.Compressor;

/** Frames Snappy and LZ4 as Hadoop does: each block follows its plain and its compressed length. */
record BlockCompressor(Compressor bare) implements Compressor {
  /** A block must fit the reader's buffer of 256 KiB, even if compression makes it larger. */
  private static final int BLOCK_BYTES = 128 << 10;

  @Override
  public void compress(byte[] plain, int from, int length, Bytes out) {
    if (length == 0) {
      out.putInt(0);
    }
    for (int done = 0; done < length; done += BLOCK_BYTES) {
      putBlock(plain, from + done, Math.min(BLOCK_BYTES, length - done), out);
    }
  }

  private void putBlock(byte[] plain, int from, int length, Bytes out) {
    out.putInt(length);
    out.putInt(0);
    int start = out.size();
    bare.compress(plain, from, length, out);
    out.setInt(start - Integer.BYTES, out.size() - start);
  }
}
