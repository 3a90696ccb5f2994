package dev.hivespeedy.catalog.iceberg;

import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/**
 * A pointer for catalogs in which the client writes the metadata file and then swaps the pointer.
 * The first commit creates the table.
 */
public interface SwappedPointer extends MetadataPointer {
  /** Creates new operations without sending a request. */
  TableOperations operations();

  /** Throws if the database is missing, which Iceberg would report as a missing table. */
  default void requireDatabase() {}

  @Override
  default Optional<TableOperations> load() {
    TableOperations table = operations();
    if (table.current() == null) {
      requireDatabase();
      return Optional.empty();
    }
    return Optional.of(table);
  }

  @Override
  default void create(
      Schema schema, PartitionSpec spec, String location, Map<String, String> properties) {
    operations().commit(null, TableMetadata.newTableMetadata(schema, spec, location, properties));
  }
}
