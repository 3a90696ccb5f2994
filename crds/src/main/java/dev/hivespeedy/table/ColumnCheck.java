package dev.hivespeedy.table;

import dev.hivespeedy.api.Serde;
import java.util.Optional;

/** Judges a column's type and format, which takes Hive's classes; this module has none. */
@FunctionalInterface
public interface ColumnCheck {
  /** Accepts every column. */
  ColumnCheck NONE = (column, serde) -> Optional.empty();

  /** Why the column cannot be written, and the remedy; empty if it can. */
  Optional<String> problemWith(Column column, Serde serde);
}
