package dev.hivespeedy.catalog;

import dev.hivespeedy.catalog.glue.GlueConnector;
import dev.hivespeedy.catalog.hadoop.HadoopConnector;
import dev.hivespeedy.catalog.iceberg.MetadataPointer;
import dev.hivespeedy.catalog.iceberg.StoreIo;
import dev.hivespeedy.catalog.metastore.MetastoreConnector;
import dev.hivespeedy.catalog.rest.RestConnector;
import dev.hivespeedy.table.CatalogLink;
import java.util.Optional;

/** The way to one table in one kind of catalog. None of its methods asks the catalog anything. */
public interface Connector {
  static Connector of(CatalogLink link) {
    CatalogLink.Service service = link.service();
    if (service instanceof CatalogLink.HiveMetastore metastore) {
      return new MetastoreConnector(link, metastore);
    }
    if (service instanceof CatalogLink.Glue glue) {
      return new GlueConnector(link, glue);
    }
    if (service instanceof CatalogLink.Rest rest) {
      return new RestConnector(link, rest);
    }
    return new HadoopConnector(link, (CatalogLink.Hadoop) service);
  }

  /** Empty if the catalog holds only Iceberg tables. */
  default Optional<HiveCatalog> hive() {
    return Optional.empty();
  }

  MetadataPointer iceberg(StoreIo io);
}
