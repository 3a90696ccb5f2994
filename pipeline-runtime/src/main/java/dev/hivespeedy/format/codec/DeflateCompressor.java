package dev.hivespeedy.format.codec;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import dev.hivespeedy.format.bytes.Bytes;

/** Deflate, as a gzip member or as a zlib stream. */
final class DeflateCompressor implements Compressor {
  private final boolean gzip;
  private final LibdeflateCompressor libdeflate;

  private DeflateCompressor(boolean gzip, int level) {
    this.gzip = gzip;
    libdeflate = new LibdeflateCompressor(level);
  }

  static Compressor gzip(int level) {
    return new DeflateCompressor(true, level);
  }

  static Compressor zlib(int level) {
    return new DeflateCompressor(false, level);
  }

  @Override
  public void compress(byte[] plain, int from, int length, Bytes out) {
    // Gzip's wrapping is the longer of the two.
    int room = libdeflate.gzipCompressBound(length);
    byte[] target = out.reserve(room);
    int start = out.size();
    int written =
        gzip
            ? libdeflate.gzipCompress(plain, from, length, target, start, room)
            : libdeflate.zlibCompress(plain, from, length, target, start, room);
    out.resize(start + written);
  }

  @Override
  public void close() {
    libdeflate.close();
  }
}
