package dev.hivespeedy.cli.rows;

import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.function.Consumer;

/** The rows of one partition. */
public interface PartitionRows {
  /** Returns the encoding, which lists the columns of each row. */
  Encoding encoding();

  /** Reads the rows, and can be called again. Each cell is formatted as JSON. */
  void forEachRow(Consumer<List<String>> rows);
}
