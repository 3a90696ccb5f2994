package dev.hivespeedy.e2e.benchmark;

import java.nio.file.Path;
import java.time.Duration;

/** A running process that makes a table of a folder of raw files, as often as it is asked. */
interface Contender extends AutoCloseable {
  /** Returns the folder that holds the partitions' folders. */
  Path make(Path raw) throws Exception;

  /** Of the whole process, since it started. */
  Duration cpu();

  @Override
  void close();
}
