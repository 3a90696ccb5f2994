package dev.hivespeedy.catalog.glue;

import dev.hivespeedy.catalog.Connector;
import dev.hivespeedy.catalog.HiveCatalog;
import dev.hivespeedy.catalog.iceberg.MetadataPointer;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.table.CatalogLink;
import java.util.Optional;

/** A table in Glue. */
public record GlueConnector(CatalogLink link, CatalogLink.Glue glue) implements Connector {
  @Override
  public Optional<HiveCatalog> hive() {
    return Optional.of(new GlueCatalog(link, glue));
  }

  @Override
  public MetadataPointer iceberg(StoreIo io) {
    return new GluePointer(link, glue, io);
  }
}
