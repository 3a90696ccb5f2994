package dev.hivespeedy.format.codec;

import com.fulcrumgenomics.jlibdeflate.LibdeflateCompressor;
import dev.hivespeedy.format.bytes.Bytes;

/** Compresses with libdeflate, to a gzip member or to a zlib stream. */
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
    // The bound for gzip also covers zlib, whose header and trailer are shorter.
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
