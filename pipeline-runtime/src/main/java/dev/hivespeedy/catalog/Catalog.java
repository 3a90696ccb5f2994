package dev.hivespeedy.catalog;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One table in a catalog. Implementations are thread-safe, every change is safe to repeat, and
 * every failure is a {@link CatalogException}.
 */
public interface Catalog {

  /** Returns the table, or empty if it is missing. A missing database is an error. */
  Optional<CatalogTable> table();

  /** Creates an external table, unless a table of that name exists. */
  void create(CatalogTable table);

  /** Appends each of these columns that the table does not have yet. */
  void addColumns(List<CatalogField> columns);

  /** Replaces a table property with the result of {@code edit}, which gets null if it is unset. */
  void editProperty(String name, Function<@Nullable String, String> edit);

  /** Returns the values of a sample of the partitions, to show how their keys are formatted. */
  List<List<String>> samplePartitions();
}
