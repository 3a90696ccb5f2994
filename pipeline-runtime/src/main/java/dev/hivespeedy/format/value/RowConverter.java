package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.Brackets;
import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonText;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.json.WatchedPath;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Turns records into rows. It first finds all values and then converts them, so that of a repeated
 * key only the last value is judged. One thread.
 */
public final class RowConverter {
  /** A row can be far larger than its JSON, as with an array of char(255). */
  private static final int MAX_ROW_BYTES = 32 << 20;

  private final List<TypedColumn> columns;
  private final KeyUsage keys;
  private final JsonScanner scanner;
  private final ValueRule[] rules;

  /** The paths of the columns, then those that only decide a record's period and partition. */
  private final WatchedPath[] paths;

  /** Times with an offset, and epoch numbers, are moved to {@code zone}. */
  public RowConverter(List<TypedColumn> columns, ZoneId zone, KeyUsage keys) {
    this.columns = columns;
    this.keys = keys;
    scanner = keys.newScanner();
    rules = columns.stream().map(column -> column.newRule(zone)).toArray(ValueRule[]::new);
    paths =
        Stream.concat(
                IntStream.range(0, rules.length)
                    .mapToObj(i -> rules[i].watch(scanner, columns.get(i).from())),
                keys.otherPaths().stream().map(scanner::watch))
            .toArray(WatchedPath[]::new);
  }

  /** Finds the columns' values in the record at an index, and returns the index of its end. */
  public int scan(byte[] json, int at) {
    int end = json[at] == '{' ? scanner.scan(json, at) : -1;
    if (end < 0) {
      throw new IllegalArgumentException("No well-formed record at index " + at);
    }
    keys.note(paths);
    return end;
  }

  /** Rejects the record that was scanned last if it has keys and the table reads none of them. */
  public @Nullable Rejection checkMatch(byte[] json, int from, int to) {
    for (WatchedPath path : paths) {
      if (path.matchesRecord()) {
        return null;
      }
    }
    int first = from + 1;
    while (JsonText.isBlank(json[first])) {
      first++;
    }
    if (json[first] == '}' || !keys.rejectsUnmatched()) {
      return null;
    }
    String hint =
        Brackets.countItems(json, from, to) > 0
            ? "; it looks like an envelope around an array of records, which must be unwrapped first"
            : "; correct from, or set badData.unmatchedRecord: Keep for a row of NULLs";
    return Rejection.ofUnread("no column reads any of its keys" + hint, json, from, to);
  }

  /** Gives each column's writer its value. A refusal may come halfway through the row. */
  public void write(ValueWriter[] writers) throws UnfitValueException {
    JsonValue[] values = scanner.values();
    int rowBytes = 0;
    for (int i = 0; i < rules.length; i++) {
      try {
        ValueRule.apply(rules[i], values[i], writers[i]);
        rowBytes += writers[i].cellBytes();
        checkRowBytes(rowBytes);
      } catch (UnfitValueException e) {
        throw e.inColumn(columns.get(i).name());
      }
    }
  }

  /** Rejects a row that is too large. Writers call this too, while a container grows. */
  public static void checkRowBytes(int atLeast) throws UnfitValueException {
    if (atLeast > MAX_ROW_BYTES) {
      throw new UnfitValueException(
          "makes the row larger than " + (MAX_ROW_BYTES >> 20) + " MiB when stored");
    }
  }
}
