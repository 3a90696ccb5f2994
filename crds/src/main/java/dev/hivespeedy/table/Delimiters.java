package dev.hivespeedy.table;

import org.jspecify.annotations.Nullable;

/**
 * The delimiters with which the SerDe Columnar writes values as text. They come from the SerDe's
 * properties in the catalog.
 *
 * @param collection separates the items of an outermost array, map or struct
 * @param mapKey separates an outermost map's key from its value, and also the items one level down
 * @param escape null if the table has no escape character
 */
public record Delimiters(byte collection, byte mapKey, @Nullable Byte escape, String nullText) {
  public static final Delimiters DEFAULT = new Delimiters((byte) 2, (byte) 3, null, "\\N");
}
