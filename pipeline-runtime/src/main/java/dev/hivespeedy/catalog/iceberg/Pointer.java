package dev.hivespeedy.catalog.iceberg;

import dev.hivespeedy.table.CatalogLink;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableOperations;

/** What names an Iceberg table's current metadata, and swaps it for the next. */
interface Pointer {
  /** Asks nothing yet. */
  static Pointer of(CatalogLink link, StoreIo io) {
    CatalogLink.Service service = link.service();
    if (service instanceof CatalogLink.Rest rest) {
      return new RestPointer(link, rest, io);
    }
    if (service instanceof CatalogLink.Glue glue) {
      return new Swapped(() -> GlueOperations.of(link, glue, io));
    }
    if (service instanceof CatalogLink.HiveMetastore metastore) {
      return new Swapped(() -> new MetastoreOperations(link, metastore, io));
    }
    return new Swapped(() -> new HadoopOperations(link, io));
  }

  /** Empty if the table is missing. */
  Optional<TableOperations> load();

  /** Throws Iceberg's exception if the table exists. */
  void create(Schema schema, PartitionSpec spec, String location, Map<String, String> properties);

  /** Where the client writes the metadata, and a first commit creates the table. */
  record Swapped(Supplier<TableOperations> operations) implements Pointer {
    @Override
    public Optional<TableOperations> load() {
      return Optional.of(operations.get()).filter(table -> table.current() != null);
    }

    @Override
    public void create(
        Schema schema, PartitionSpec spec, String location, Map<String, String> properties) {
      operations
          .get()
          .commit(null, TableMetadata.newTableMetadata(schema, spec, location, properties));
    }
  }
}
