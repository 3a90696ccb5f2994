package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;

/** Compresses sections of a row group, each as a whole stream of a Hadoop codec. One thread. */
interface Compressor extends AutoCloseable {
  void compress(Bytes plain, Bytes out);

  @Override
  default void close() {}
}
