package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import java.io.IOException;
import java.io.UncheckedIOException;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.xerial.snappy.Snappy;

/** Hadoop's framing of Snappy and LZ4: blocks, each after its plain and its compressed length. */
final class BlockCompressor implements Compressor {
  /** A block must fit the reader's buffer of 256 KiB, even if compression makes it larger. */
  private static final int BLOCK_BYTES = 128 << 10;

  private final Algorithm algorithm;

  private interface Algorithm {
    /** Writes at the end of {@code out} without resizing it, and returns how many bytes. */
    int compress(byte[] plain, int from, int length, Bytes out) throws IOException;
  }

  private BlockCompressor(Algorithm algorithm) {
    this.algorithm = algorithm;
  }

  static Compressor snappy() {
    return new BlockCompressor(
        (plain, from, length, out) -> {
          byte[] target = out.reserve(Snappy.maxCompressedLength(length));
          return Snappy.compress(plain, from, length, target, out.size());
        });
  }

  static Compressor lz4() {
    LZ4Compressor lz4 = LZ4Factory.nativeInstance().fastCompressor();
    return new BlockCompressor(
        (plain, from, length, out) -> {
          byte[] target = out.reserve(lz4.maxCompressedLength(length));
          return lz4.compress(plain, from, length, target, out.size());
        });
  }

  @Override
  public void compress(Bytes plain, Bytes out) {
    if (plain.size() == 0) {
      out.putInt(0);
    }
    for (int from = 0; from < plain.size(); from += BLOCK_BYTES) {
      putBlock(plain.array(), from, Math.min(BLOCK_BYTES, plain.size() - from), out);
    }
  }

  private void putBlock(byte[] plain, int from, int length, Bytes out) {
    out.putInt(length);
    out.putInt(0);
    int start = out.size();
    try {
      out.resize(start + algorithm.compress(plain, from, length, out));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    out.setInt(start - Integer.BYTES, out.size() - start);
  }
}
