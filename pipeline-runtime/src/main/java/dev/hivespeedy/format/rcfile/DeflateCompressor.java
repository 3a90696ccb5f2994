package dev.hivespeedy.format.rcfile;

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
  public void compress(Bytes plain, Bytes out) {
    // Gzip's wrapping is the longer of the two.
    int room = libdeflate.gzipCompressBound(plain.size());
    byte[] target = out.reserve(room);
    int start = out.size();
    int length =
        gzip
            ? libdeflate.gzipCompress(plain.array(), 0, plain.size(), target, start, room)
            : libdeflate.zlibCompress(plain.array(), 0, plain.size(), target, start, room);
    out.resize(start + length);
  }

  @Override
  public void close() {
    libdeflate.close();
  }
}
