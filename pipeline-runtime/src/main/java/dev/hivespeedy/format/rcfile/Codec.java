package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.format.codec.Compressor;
import dev.hivespeedy.table.Encoding;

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

  /** Each section of a row group is a whole stream of the Hadoop codec. */
  static Compressor newCompressor(Encoding encoding) {
    Compressor bare = Compressor.of(encoding.compression(), encoding.compressionLevel());
    Codec codec = of(encoding.compression());
    return codec == SNAPPY || codec == LZ4 ? new BlockCompressor(bare) : bare;
  }
}
