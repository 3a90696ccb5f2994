package dev.hivespeedy.catalog.metastore;

import dev.hivespeedy.catalog.Connector;
import dev.hivespeedy.catalog.HiveCatalog;
import dev.hivespeedy.catalog.iceberg.MetadataPointer;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.table.CatalogLink;
import java.util.Optional;

/** A table in a Hive metastore. */
public record MetastoreConnector(CatalogLink link, CatalogLink.HiveMetastore metastore)
    implements Connector {
  @Override
  public Optional<HiveCatalog> hive() {
    return Optional.of(new MetastoreCatalog(link, client()));
  }

  @Override
  public MetadataPointer iceberg(StoreIo io) {
    return new MetastorePointer(link, client(), io);
  }

  private MetastoreClient client() {
    return new MetastoreClient(link.name(), metastore.uris());
  }
}
