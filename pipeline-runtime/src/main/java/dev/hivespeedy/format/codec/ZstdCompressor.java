package dev.hivespeedy.format.codec;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.hivespeedy.format.bytes.Bytes;

/** Compresses each input to one zstd frame. */
final class ZstdCompressor implements Compressor {
  private final ZstdCompressCtx zstd;

  ZstdCompressor(int level) {
    zstd = new ZstdCompressCtx().setLevel(level);
  }

  @Override
  public void compress(byte[] plain, int from, int length, Bytes out) {
    int room = Math.toIntExact(Zstd.compressBound(length));
    byte[] target = out.reserve(room);
    int start = out.size();
    out.resize(start + zstd.compressByteArray(target, start, room, plain, from, length));
  }

  @Override
  public void close() {
    zstd.close();
  }
}
