package dev.hivespeedy.format.chunk;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.UUID;

/** All that the rest of the pipeline knows of one file format. {@code Formats} registers each. */
public interface FileType {
  /** The classes with which Hive reads and writes a format. A catalog stores their names. */
  record HiveClasses(String input, String output, String serde) {}

  /**
   * Returns the format of one build's files. RCFile puts {@code syncMarker} into every chunk.
   *
   * @throws IllegalArgumentException if this encoding cannot be written
   */
  TableFormat forBuild(Encoding encoding, UUID syncMarker);

  /** A file begins with one of these, in ASCII. */
  List<String> magics();

  /**
   * How much of a partition's JSON should be converted together. Small row groups make scans slow.
   */
  long gatherBytes();

  HiveClasses hiveClasses(Serde serde);
}
