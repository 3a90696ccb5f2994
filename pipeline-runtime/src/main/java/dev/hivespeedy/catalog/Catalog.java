package dev.hivespeedy.catalog;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One table of a catalog. Thread-safe. Every change may be repeated. Faults are {@link
 * CatalogException}s.
 */
public interface Catalog {

  /** Empty if the table is missing. A missing database is refused. */
  Optional<CatalogTable> table();

  /** Creates an external table, unless there is one of that name. */
  void create(CatalogTable table);

  /** Appends those of the columns that the table does not have. */
  void addColumns(List<CatalogField> columns);

  /**
   * Sets a table property to what {@code edit} makes of its value, which is null if it is unset.
   */
  void editProperty(String name, Function<@Nullable String, String> edit);

  /** The values of some partitions, enough to see how they are written. */
  List<List<String>> samplePartitions();
}
