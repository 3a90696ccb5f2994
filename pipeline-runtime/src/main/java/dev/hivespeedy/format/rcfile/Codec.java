package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.api.Compression;
import dev.hivespeedy.format.codec.Compressor;
import dev.hivespeedy.table.Encoding;

/** The codecs of an RCFile, by the Hadoop classes that its header names. */
final class Codec {
  private static final String PACKAGE = "org.apache.hadoop.io.compress.";

  private Codec() {}

  static String hadoopClass(Compression compression) {
    return switch (compression) {
      case NONE -> "";
      case GZIP -> PACKAGE + "GzipCodec";
      case DEFLATE -> PACKAGE + "DefaultCodec";
      case SNAPPY -> PACKAGE + "SnappyCodec";
      case LZ4 -> PACKAGE + "Lz4Codec";
      case ZSTD -> PACKAGE + "ZStandardCodec";
    };
  }

  /** Each section of a row group is a whole stream of the Hadoop codec. */
  static Compressor newCompressor(Encoding encoding) {
    Compressor bare = Compressor.of(encoding.compression(), encoding.compressionLevel());
    return switch (encoding.compression()) {
      case SNAPPY, LZ4 -> new BlockCompressor(bare);
      default -> bare;
    };
  }
}
