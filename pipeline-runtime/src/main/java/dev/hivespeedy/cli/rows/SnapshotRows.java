package dev.hivespeedy.cli.rows;

import dev.hivespeedy.catalog.iceberg.IcebergRows;
import dev.hivespeedy.table.Encoding;
import java.util.List;
import java.util.function.Consumer;

/** The rows of one partition in a snapshot of an Iceberg table. */
record SnapshotRows(IcebergRows files, Encoding encoding) implements PartitionRows {
  @Override
  public void forEachRow(Consumer<List<String>> rows) {
    files.read(encoding.columns(), row -> rows.accept(row.stream().map(CellText::json).toList()));
  }
}
