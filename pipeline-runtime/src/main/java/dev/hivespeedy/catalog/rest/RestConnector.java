package dev.hivespeedy.catalog.rest;

import dev.hivespeedy.catalog.Connector;
import dev.hivespeedy.catalog.iceberg.Pointer;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.table.CatalogLink;

/** A table in a REST catalog. */
public record RestConnector(CatalogLink link, CatalogLink.Rest rest) implements Connector {
  @Override
  public Pointer iceberg(StoreIo io) {
    return new RestPointer(link, rest, io);
  }
}
