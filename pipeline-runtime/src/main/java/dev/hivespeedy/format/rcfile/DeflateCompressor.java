package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;
import java.util.zip.CRC32;
import java.util.zip.Deflater;

/** Deflate, as a gzip member or as a zlib stream. */
final class DeflateCompressor implements Compressor {
  /** On app logs, the usual level 6 saves 3% of the bytes for about 70% more time in deflate. */
  private static final int LEVEL = 4;

  private static final byte[] GZIP_HEADER = {0x1F, (byte) 0x8B, 8, 0, 0, 0, 0, 0, 0, 0};

  private final boolean gzip;
  private final Deflater deflater;

  private DeflateCompressor(boolean gzip) {
    this.gzip = gzip;
    deflater = new Deflater(LEVEL, gzip);
  }

  static Compressor gzip() {
    return new DeflateCompressor(true);
  }

  static Compressor zlib() {
    return new DeflateCompressor(false);
  }

  @Override
  public void compress(Bytes plain, Bytes out) {
    if (!gzip) {
      deflate(plain, out);
      return;
    }
    CRC32 crc = new CRC32();
    crc.update(plain.array(), 0, plain.size());
    out.put(GZIP_HEADER);
    deflate(plain, out);
    out.putInt(Integer.reverseBytes((int) crc.getValue()));
    out.putInt(Integer.reverseBytes(plain.size()));
  }

  private void deflate(Bytes plain, Bytes out) {
    deflater.reset();
    deflater.setInput(plain.array(), 0, plain.size());
    deflater.finish();
    int room = plain.size() / 2 + 64;
    while (!deflater.finished()) {
      out.resize(out.size() + deflater.deflate(out.reserve(room), out.size(), room));
    }
  }

  @Override
  public void close() {
    deflater.end();
  }
}
