package dev.hivespeedy.catalog.iceberg;

import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/** Where the client writes the metadata, and a first commit creates the table. */
public interface SwappedPointer extends MetadataPointer {
  /** New ones, which have asked nothing yet. */
  TableOperations operations();

  /** Iceberg's operations take a missing database for a missing table. */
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
