package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonValue;
import dev.hivespeedy.format.json.WatchedPath;
import java.util.List;

/**
 * How JSON becomes a value of one Hive type. A rule has scratch space, so it serves one thread. It
 * is called for every cell, and a call through a class costs less than one through an interface.
 */
abstract class ValueRule {
  /** Writes a value that is not null. */
  abstract void write(JsonValue value, ValueWriter out) throws UnfitValueException;

  /** Has the scanner find this rule's value. */
  WatchedPath watch(JsonScanner scanner, List<String> keys) {
    return scanner.watch(keys);
  }

  static void apply(ValueRule rule, JsonValue value, ValueWriter out) throws UnfitValueException {
    if (value.isNull()) {
      out.writeNull();
    } else if (rule instanceof StringRule string) {
      string.write(value, out); // Inlined, since the class is known.
    } else {
      rule.write(value, out);
    }
  }
}
