package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.catalog.CatalogException;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;

/** A catalog's pointer to the current metadata file of an Iceberg table. */
public interface MetadataPointer {
  /** The kind of call that failed, for the error message. */
  enum Call {
    READ,
    CREATE,
    COMMIT
  }

  /** Returns the table's operations, or empty if the table is missing. */
  Optional<TableOperations> load();

  /** Creates the table, and throws Iceberg's exception if it already exists. */
  void create(Schema schema, PartitionSpec spec, String location, Map<String, String> properties);

  /** Translates a failure that is specific to this kind of catalog. Returns empty for any other. */
  default Optional<CatalogException> explain(Call operation, Throwable cause) {
    return Optional.empty();
  }
}
