package dev.hivespeedy.catalog;

import java.util.List;
import java.util.Map;

/** A Hive table in a catalog: each partition is a folder and has a catalog entry. */
public interface HiveCatalog extends Catalog {

  /** Gives access to the partitions. {@code keys} must be the table's partition keys. */
  Partitions partitions(List<CatalogField> keys);

  /**
   * Returns one permission check for each kind of change, by its description, such as "add
   * partitions". A check changes nothing, and throws if the change is denied.
   */
  Map<String, Runnable> permissionChecks(List<CatalogField> keys);
}
