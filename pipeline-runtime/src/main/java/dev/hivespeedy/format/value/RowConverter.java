package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonItems;
import dev.hivespeedy.format.json.JsonScanner;
import java.time.ZoneId;
import java.util.List;
import org.apache.commons.lang3.ArrayUtils;

/** Reads staged rows, and converts their values by the rules of the columns' types. One thread. */
public final class RowConverter {
  /** A row can be far larger than its JSON, as with an array of char(255). */
  public static final int MAX_ROW_BYTES = 32 << 20;

  private final List<TypedColumn> columns;
  private final ValueRule[] rules;

  /** The record's number, and then one value for each column. */
  private final JsonItems items = new JsonItems();

  /** Times with an offset, and epoch numbers, are moved to {@code zone}. */
  public RowConverter(List<TypedColumn> columns, ZoneId zone) {
    this.columns = columns;
    rules = columns.stream().map(column -> column.newRule(zone)).toArray(ValueRule[]::new);
  }

  /** Finds the values of the row at an index, and returns the index after its line feed. */
  public int scan(byte[] json, int at) {
    int end = items.readCompactArray(json, at);
    if (items.wasTooDeep()) {
      return ArrayUtils.indexOf(json, (byte) '\n', at) + 1;
    }
    if (end < 0 || json[end] != '\n' || items.size() != rules.length + 1) {
      throw new IllegalArgumentException("No staged row of this table at index " + at);
    }
    return end + 1;
  }

  /** The place in its raw file of the record that the scanned row was made of. */
  public long recordNumber() {
    return Long.parseLong(items.get(0).json().toString());
  }

  /** Gives each column's writer its value. A refusal may come halfway through the row. */
  public void write(ValueWriter[] writers) throws UnfitValueException {
    checkDepth();
    int rowBytes = 0;
    for (int i = 0; i < rules.length; i++) {
      try {
        ValueRule.apply(rules[i], items.get(i + 1), writers[i]);
        rowBytes += writers[i].cellBytes();
        checkRowBytes(rowBytes);
      } catch (UnfitValueException e) {
        throw e.inColumn(columns.get(i).name());
      }
    }
  }

  /** Gives the writer the value of one column. */
  public void write(int column, ValueWriter writer) throws UnfitValueException {
    checkDepth();
    ValueRule.apply(rules[column], items.get(column + 1), writer);
  }

  /**
   * Staging unpacks the JSON in a container's strings, so a row may nest deeper than its record.
   */
  private void checkDepth() throws UnfitValueException {
    if (items.wasTooDeep()) {
      throw new UnfitValueException("nested deeper than " + JsonScanner.MAX_DEPTH + " levels")
          .inColumn(columns.get(items.size() - 1).name());
    }
  }

  /** Rejects a row that is too large. Writers call this too, while a container grows. */
  public static void checkRowBytes(long atLeast) throws UnfitValueException {
    if (atLeast > MAX_ROW_BYTES) {
      throw new UnfitValueException(
          "makes the row larger than " + (MAX_ROW_BYTES >> 20) + " MiB when stored");
    }
  }
}
