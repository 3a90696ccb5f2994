package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.api.Compression;

/** The codecs of an RCFile, by the Hadoop classes that its header names. */
enum Codec {
  NONE(""),
  GZIP("org.apache.hadoop.io.compress.GzipCodec"),
  DEFLATE("org.apache.hadoop.io.compress.DefaultCodec"),
  SNAPPY("org.apache.hadoop.io.compress.SnappyCodec");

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
      case LZ4, ZSTD ->
          throw new IllegalArgumentException(
              "Compression "
                  + compression
                  + " is not supported; use None, Gzip, Deflate or Snappy");
    };
  }

  Compressor newCompressor() {
    return switch (this) {
      case NONE -> (plain, out) -> out.put(plain);
      case GZIP -> DeflateCompressor.gzip();
      case DEFLATE -> DeflateCompressor.zlib();
      case SNAPPY -> new SnappyCompressor();
    };
  }
}
