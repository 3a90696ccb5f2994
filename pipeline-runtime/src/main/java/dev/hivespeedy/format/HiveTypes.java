package dev.hivespeedy.format;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.format.rcfile.RcFileType;
import dev.hivespeedy.table.Column;
import dev.hivespeedy.table.DataType.Primitive;
import java.util.Optional;

/** Checks the Hive types of a table's columns. */
public final class HiveTypes {
  private HiveTypes() {}

  /** Tells the table's owner why the column's type or format cannot be written, if it cannot. */
  public static Optional<String> problemWith(Column column, Serde serde) {
    try {
      RcFileType.checked(column, serde);
      return Optional.empty();
    } catch (IllegalArgumentException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
  }

  /** Whether the column is a timestamp, or holds one at any depth. */
  public static boolean hasTimestamp(Column column) {
    return column.type().contains(Primitive.TIMESTAMP);
  }
}
