package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.catalog.CatalogException;
import java.util.Map;
import java.util.Optional;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableOperations;

/** What names an Iceberg table's current metadata, and swaps it for the next. */
public interface MetadataPointer {
  /** What was being done when a fault came. */
  enum Call {
    READ,
    CREATE,
    COMMIT
  }

  /** Empty if the table is missing. */
  Optional<TableOperations> load();

  /** Throws Iceberg's exception if the table exists. */
  void create(Schema schema, PartitionSpec spec, String location, Map<String, String> properties);

  /** Empty unless the cause of a fault is one that only this kind of catalog has. */
  default Optional<CatalogException> explain(Call doing, Throwable cause) {
    return Optional.empty();
  }
}
