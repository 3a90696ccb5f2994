package dev.hivespeedy.table;

import dev.hivespeedy.api.Serde;
import java.util.Optional;

/**
 * Checks a column's type and format. The runtime implements it, because it needs Hive's classes.
 */
@FunctionalInterface
public interface ColumnCheck {
  /** Accepts every column. */
  ColumnCheck NONE = (column, serde) -> Optional.empty();

  /** Returns why the column cannot be written, with the remedy, or nothing if it can. */
  Optional<String> problemWith(Column column, Serde serde);
}
