package dev.hivespeedy.format;

import dev.hivespeedy.api.Serde;
import dev.hivespeedy.format.rcfile.RcFileType;
import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.table.Column;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Checks and spells the Hive types of a table's columns. */
public final class HiveTypes {
  private static final Pattern HAS_TIMESTAMP = Pattern.compile("(?i)\\btimestamp\\b(?!\\s*:)");

  private HiveTypes() {}

  /** Spells a type as a metastore does. A type that we cannot write is returned unchanged. */
  public static String canonical(String type) {
    // SQL also calls an int an integer, and Glue stores a type as it was typed.
    String name = type.replaceAll("(?i)\\binteger(?=\\s*([,>]|$))", "int");
    try {
      return new TypedColumn(new Column("", name, List.of(), null)).type().getTypeName();
    } catch (IllegalArgumentException e) {
      return type;
    }
  }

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
    return HAS_TIMESTAMP.matcher(column.type()).find();
  }
}
