package dev.hivespeedy.format;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.format.rcfile.RcFileFormat;
import dev.hivespeedy.table.Column;
import java.util.Optional;

/** Checks columns before a table is run. */
public final class HiveTypes {
  private HiveTypes() {}

  /** Why the column's type or format cannot be written, in words for the table's owner. */
  public static Optional<String> problemWith(Column column, Serde serde) {
    try {
      RcFileFormat.checked(column, serde);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }
}
