package dev.hivespeedy.catalog;

import java.util.List;

/**
 * The partitions of a {@link HiveCatalog}'s table. Every change may be repeated, and a list of any
 * length is sent in batches.
 */
public interface Partitions {
  /** Those of these partitions that exist. */
  List<CatalogPartition> find(List<List<String>> values);

  /** The partitions whose values begin with these. Glue may have to scan the whole table for it. */
  List<CatalogPartition> below(List<String> leadingValues);

  /** Passes over those that exist. */
  void add(List<CatalogPartition> partitions);

  void update(List<CatalogPartition> partitions);

  /** Passes over those that do not exist, and never deletes a file. */
  void drop(List<List<String>> values);
}
