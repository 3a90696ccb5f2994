package dev.hivespeedy.format.codec;

import static java.util.Objects.requireNonNullElse;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.TableSpec;
import dev.hivespeedy.format.bytes.Bytes;
import net.jpountz.lz4.LZ4Compressor;
import net.jpountz.lz4.LZ4Factory;
import org.apache.commons.io.function.Uncheck;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/** Compresses byte ranges, each independently of the others. Not thread-safe. */
public interface Compressor extends AutoCloseable {
  /** Appends the result to {@code out}. */
  void compress(byte[] plain, int from, int length, Bytes out);

  default void compress(Bytes plain, Bytes out) {
    compress(plain.array(), 0, plain.size(), out);
  }

  @Override
  default void close() {}

  /** Snappy and LZ4 write raw blocks with no framing. A null level means the codec's default. */
  static Compressor of(Compression compression, @Nullable Integer level) {
    return switch (compression) {
      case NONE -> (plain, from, length, out) -> out.put(plain, from, from + length);
      case GZIP -> DeflateCompressor.gzip(requireNonNullElse(level, TableSpec.DEFLATE_LEVEL));
      case DEFLATE -> DeflateCompressor.zlib(requireNonNullElse(level, TableSpec.DEFLATE_LEVEL));
      case SNAPPY -> Compressor::snappy;
      case LZ4 -> lz4();
      case ZSTD -> new ZstdCompressor(requireNonNullElse(level, TableSpec.ZSTD_LEVEL));
    };
  }

  private static void snappy(byte[] plain, int from, int length, Bytes out) {
    byte[] target = out.reserve(Snappy.maxCompressedLength(length));
    int written = Uncheck.getAsInt(() -> Snappy.compress(plain, from, length, target, out.size()));
    out.resize(out.size() + written);
  }

  private static Compressor lz4() {
    LZ4Compressor lz4 = LZ4Factory.nativeInstance().fastCompressor();
    return (plain, from, length, out) -> {
      byte[] target = out.reserve(lz4.maxCompressedLength(length));
      out.resize(out.size() + lz4.compress(plain, from, length, target, out.size()));
    };
  }
}
