package dev.hivespeedy.catalog.rest;

import dev.hivespeedy.catalog.Connector;
import dev.hivespeedy.catalog.iceberg.MetadataPointer;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.table.CatalogLink;

/** A table in a REST catalog. */
public record RestConnector(CatalogLink link, CatalogLink.Rest rest) implements Connector {
  @Override
  public MetadataPointer iceberg(StoreIo io) {
    return new RestPointer(link, rest, io);
  }
}
