package dev.hivespeedy.catalog.hadoop;

import dev.hivespeedy.catalog.Connector;
import dev.hivespeedy.catalog.iceberg.MetadataPointer;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.catalog.iceberg.SwappedPointer;
import dev.hivespeedy.table.CatalogLink;

/** A table that its own folder keeps. */
public record HadoopConnector(CatalogLink link, CatalogLink.Hadoop hadoop) implements Connector {
  @Override
  public MetadataPointer iceberg(StoreIo io) {
    return (SwappedPointer) () -> new HadoopOperations(link.address(hadoop.location()), io);
  }
}
