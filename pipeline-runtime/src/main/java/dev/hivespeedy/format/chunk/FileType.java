package dev.hivespeedy.format.chunk;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.UUID;

/** All that the rest of the pipeline knows of one file format. {@code Formats} registers each. */
public interface FileType {
  /** The names that a catalog keeps of the classes by which Hive reads and writes a format. */
  record HiveClasses(String input, String output, String serde) {}

  /**
   * The files of a build, all of whose chunks share {@code syncMarker}.
   *
   * @throws IllegalArgumentException if this encoding cannot be written
   */
  TableFormat forBuild(Encoding encoding, UUID syncMarker);

  /** A file begins with one of these, in ASCII. */
  List<String> magics();

  /** How much JSON is worth gathering for one encoder, since scans pay for small row groups. */
  long gatherBytes();

  HiveClasses hiveClasses(Serde serde);
}
