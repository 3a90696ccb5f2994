package dev.hivespeedy.catalog;

import java.util.List;
import java.util.Map;

/** A catalog in which each partition of the table is a folder, and has an entry. */
public interface HiveCatalog extends Catalog {

  /** The keys are the table's. */
  Partitions partitions(List<CatalogField> keys);

  /**
   * By what it does, each kind of change in a form that changes nothing. It throws if it is denied.
   */
  Map<String, Runnable> trials(List<CatalogField> keys);
}
