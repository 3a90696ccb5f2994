package dev.hivespeedy.format.vector;

import dev.hivespeedy.format.value.TypedColumn;
import dev.hivespeedy.table.DataType;
import dev.hivespeedy.table.DataType.CharType;
import dev.hivespeedy.table.DataType.Primitive;
import dev.hivespeedy.table.DataType.VarcharType;
import java.util.List;

/**
 * Estimates the heap that ORC's or Parquet's writer needs for a chunk. The libraries' own figures
 * leave out the objects of their dictionaries, which are most of it in a wide table.
 *
 * @param columns how many columns the file has, counting every level of a nested type
 * @param emptyBytes what the writer needs from the first row on
 * @param dictionaryValueBytes what a value needs beside its own bytes while it is in a dictionary
 * @param emptyFooterBytes what the making of a footer needs beside the chunks' indexes
 */
public record HeapEstimate(
    int columns, long emptyBytes, int dictionaryValueBytes, long emptyFooterBytes) {
  /** A chunk's index takes about this many times its stored size once it is parsed. */
  private static final int INDEX_EXPANSION = 16;

  /** After this many values, both libraries have dropped a dictionary that saves nothing. */
  private static final long DICTIONARY_TRIAL_VALUES = 20_000;

  /** A value is in the writer, in the finished chunk, and in the chunk's buffer before it grew. */
  private static final int COPIES = 3;

  /** A short value in a staged row, such as {@code "xy",}. */
  private static final int JSON_BYTES_PER_VALUE = 5;

  /** How many columns a file has, counting every level of a nested type. */
  public static int countColumns(List<TypedColumn> columns) {
    return (int) columns.stream().flatMap(column -> column.type().withDescendants()).count();
  }

  /** How many of those columns hold text or bytes, for which the writers need far more heap. */
  public static int countTextColumns(List<TypedColumn> columns) {
    return (int)
        columns.stream()
            .flatMap(column -> column.type().withDescendants())
            .filter(HeapEstimate::holdsBytes)
            .count();
  }

  private static boolean holdsBytes(DataType type) {
    return type == Primitive.STRING
        || type == Primitive.BINARY
        || type instanceof CharType
        || type instanceof VarcharType;
  }

  /** For a chunk that is yet to be made of this much JSON. */
  long forJson(long jsonBytes) {
    return bytes(
        Math.min(jsonBytes / JSON_BYTES_PER_VALUE, columns * DICTIONARY_TRIAL_VALUES), jsonBytes);
  }

  /** For a chunk that has the values which these nodes have counted. */
  long forContent(List<VectorSlots> nodes) {
    long dictionaryValues = 0;
    long valueBytes = 0;
    for (VectorSlots node : nodes) {
      dictionaryValues += Math.min(node.values, DICTIONARY_TRIAL_VALUES);
      valueBytes += node.valueBytes;
    }
    return bytes(dictionaryValues, valueBytes);
  }

  long forFooter(long indexBytes) {
    return emptyFooterBytes + INDEX_EXPANSION * indexBytes;
  }

  private long bytes(long dictionaryValues, long valueBytes) {
    return emptyBytes + dictionaryValues * dictionaryValueBytes + COPIES * valueBytes;
  }
}
