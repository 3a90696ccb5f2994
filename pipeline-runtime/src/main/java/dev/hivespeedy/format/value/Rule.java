package dev.hivespeedy.format.value;

import dev.hivespeedy.format.json.JsonValue;

/** How JSON becomes a value of one Hive type. A rule has scratch space, so it serves one thread. */
interface Rule {
  /** For a value that is not null. */
  void write(JsonValue value, ValueWriter out) throws UnfitValueException;

  static void apply(Rule rule, JsonValue value, ValueWriter out) throws UnfitValueException {
    if (value.isNull()) {
      out.writeNull();
    } else {
      rule.write(value, out);
    }
  }
}
