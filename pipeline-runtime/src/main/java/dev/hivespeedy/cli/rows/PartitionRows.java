package dev.hivespeedy.cli.rows;

import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.function.Consumer;

/** The rows of one partition. */
public interface PartitionRows {
  /** Its columns are those that each row has. */
  Encoding encoding();

  /** Reads them anew. Each cell is given as JSON. */
  void forEachRow(Consumer<List<String>> rows);
}
