package dev.hivespeedy.e2e.benchmark;

import dev.hivespeedy.api.Compression;

/** Hadoop's classes for Snappy and gzip. */
final class Codecs {
  private static final String PACKAGE = "org.apache.hadoop.io.compress.";

  private Codecs() {}

  static String of(Compression codec) {
    return PACKAGE + codec.label() + "Codec";
  }

  /** The gzip of Hadoop 3.3.4 corrupts RCFiles. This is the same deflate in another wrapping. */
  static String onOldHadoop(Compression codec) {
    return codec == Compression.GZIP ? PACKAGE + "DefaultCodec" : of(codec);
  }
}
