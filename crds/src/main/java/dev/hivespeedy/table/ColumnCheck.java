package dev.hivespeedy.table;

import dev.hivespeedy.api.Serde;
import java.util.Optional;

/**
 * Checks that a column's type and format can be read and written. The runtime implements it,
 * because it has the rules for values and the SerDes.
 */
@FunctionalInterface
public interface ColumnCheck {
  /** Accepts every column. */
  ColumnCheck NONE = (column, serde) -> Optional.empty();

  /** Returns why the column cannot be written, with the remedy, or nothing if it can. */
  Optional<String> problemWith(Column column, Serde serde);
}
