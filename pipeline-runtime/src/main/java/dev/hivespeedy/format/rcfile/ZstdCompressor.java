package dev.hivespeedy.format.rcfile;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.hivespeedy.format.bytes.Bytes;

/** One zstd frame, as Hadoop's native codec writes it. */
final class ZstdCompressor implements Compressor {
  private final ZstdCompressCtx zstd;

  ZstdCompressor(int level) {
    zstd = new ZstdCompressCtx().setLevel(level);
  }

  @Override
  public void compress(Bytes plain, Bytes out) {
    int room = Math.toIntExact(Zstd.compressBound(plain.size()));
    byte[] target = out.reserve(room);
    int start = out.size();
    out.resize(start + zstd.compressByteArray(target, start, room, plain.array(), 0, plain.size()));
  }

  @Override
  public void close() {
    zstd.close();
  }
}
