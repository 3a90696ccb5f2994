package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;

/** String: any text. */
final class StringRule extends ScalarRule {
  @Override
  void write(Slice text, boolean quoted, ScalarWriter out) throws UnfitValueException {
    out.writeString(text);
  }
}
