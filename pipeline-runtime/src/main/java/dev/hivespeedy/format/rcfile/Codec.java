package dev.hivespeedy.format.rcfile;

import static java.util.Objects.requireNonNullElse;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.api.TableSpec;
import org.jspecify.annotations.Nullable;

/** The codecs of an RCFile, by the Hadoop classes that its header names. */
enum Codec {
  NONE(""),
  GZIP("org.apache.hadoop.io.compress.GzipCodec"),
  DEFLATE("org.apache.hadoop.io.compress.DefaultCodec"),
  SNAPPY("org.apache.hadoop.io.compress.SnappyCodec"),
  LZ4("org.apache.hadoop.io.compress.Lz4Codec"),
  ZSTD("org.apache.hadoop.io.compress.ZStandardCodec");

  final String hadoopClass;

  Codec(String hadoopClass) {
    this.hadoopClass = hadoopClass;
  }

  static Codec of(Compression compression) {
    return switch (compression) {
      case NONE -> NONE;
      case GZIP -> GZIP;
      case DEFLATE -> DEFLATE;
      case SNAPPY -> SNAPPY;
      case LZ4 -> LZ4;
      case ZSTD -> ZSTD;
    };
  }

  Compressor newCompressor(@Nullable Integer level) {
    return switch (this) {
      case NONE -> (plain, out) -> out.put(plain);
      case GZIP -> DeflateCompressor.gzip(requireNonNullElse(level, TableSpec.DEFLATE_LEVEL));
      case DEFLATE -> DeflateCompressor.zlib(requireNonNullElse(level, TableSpec.DEFLATE_LEVEL));
      case SNAPPY -> BlockCompressor.snappy();
      case LZ4 -> BlockCompressor.lz4();
      case ZSTD -> new ZstdCompressor(requireNonNullElse(level, TableSpec.ZSTD_LEVEL));
    };
  }
}
