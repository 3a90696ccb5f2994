package dev.hivespeedy.catalog.metastore;

import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.catalog.iceberg.SwappedPointer;
import dev.hivespeedy.table.CatalogLink;
import org.apache.iceberg.TableOperations;

/** An Iceberg table's entry in a metastore. */
record MetastorePointer(CatalogLink link, MetastoreClient client, StoreIo io)
    implements SwappedPointer {
  @Override
  public TableOperations operations() {
    return new MetastoreOperations(link, client, io);
  }

  @Override
  public void requireDatabase() {
    new MetastoreCatalog(link, client).requireDatabase();
  }
}
