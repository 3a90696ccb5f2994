package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.json.JsonValue;

/** Reads a string from any value. */
final class StringRule extends ScalarRule {
  @Override
  boolean looksHarmless(JsonValue value) {
    return true;
  }

  @Override
  void write(JsonValue value, ValueWriter out) throws UnfitValueException {
    out.writeString(textOf(value));
  }

  @Override
  void write(Slice text, boolean quoted, ScalarWriter out) throws UnfitValueException {
    out.writeString(text);
  }
}
