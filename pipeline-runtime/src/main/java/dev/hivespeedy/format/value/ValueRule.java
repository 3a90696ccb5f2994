package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Bytes;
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

  /**
   * Appends a value that is not null to a staged row, on one line and without the keys that no
   * struct takes. It {@linkplain #check checks} the value first.
   */
  abstract void copy(JsonValue value, Bytes row) throws UnfitValueException;

  /**
   * Refuses a value that does not fit. Such a value must not be staged, since it may hold anything.
   */
  final void check(JsonValue value) throws UnfitValueException {
    if (!looksHarmless(value)) {
      write(value, DiscardingWriter.INSTANCE);
    }
  }

  /**
   * Whether a glance shows that the value holds no more than the type would, as a short number does
   * for an integer. That saves converting it twice. The convert job may still refuse it.
   */
  boolean looksHarmless(JsonValue value) {
    return false;
  }

  /**
   * Whether a value may hold parts that the type never judges, and that must not be staged: the
   * keys that a struct does not take, or a map's value that a repeated key replaces.
   */
  boolean dropsParts() {
    return false;
  }

  /** Has the scanner find this rule's value. */
  WatchedPath watch(JsonScanner scanner, List<String> keys) {
    return scanner.watch(keys);
  }

  static void copyItem(ValueRule rule, JsonValue value, Bytes row) throws UnfitValueException {
    if (value.isNull()) {
      row.put(value.json());
    } else {
      rule.copy(value, row);
    }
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
