package dev.hivespeedy.catalog.metastore;

import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.catalog.iceberg.SwappedPointer;
import org.apache.iceberg.TableOperations;

/** An Iceberg table's entry in a metastore. */
public record MetastorePointer(MetastoreCatalog catalog, StoreIo io) implements SwappedPointer {
  @Override
  public TableOperations operations() {
    return catalog.icebergOperations(io);
  }

  @Override
  public void requireDatabase() {
    catalog.requireDatabase();
  }
}
