package dev.hivespeedy.e2e.catalog;

import dev.hivespeedy.catalog.CatalogField;
import dev.hivespeedy.catalog.CatalogTable;
import dev.hivespeedy.catalog.HiveFiles;
import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.catalog.iceberg.IcebergCatalog;
import dev.hivespeedy.store.StoreFactory;
import dev.hivespeedy.table.CatalogLink;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Small Iceberg tables in local folders. */
final class IcebergTables {
  private static final Table.S3 NO_S3 = new Table.S3(null, null, false, null, null);

  private IcebergTables() {}

  static IcebergCatalog open(CatalogLink link, Path folder) {
    return Catalogs.iceberg(link, StoreFactory.open(new Location.Local(folder), NO_S3), NO_S3);
  }

  static IcebergCatalog create(CatalogLink link, Path folder) {
    IcebergCatalog catalog = open(link, folder);
    catalog.create(
        new CatalogTable(
            HiveFiles.ofIceberg("file:" + folder, List.of(new CatalogField("id", "int"))),
            List.of(new CatalogField("dt", "string")),
            Map.of(),
            Set.of()));
    return catalog;
  }
}
