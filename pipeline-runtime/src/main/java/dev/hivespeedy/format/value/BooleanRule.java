package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;

/** Reads a boolean from true or false, quoted or not, or from a bare 0 or 1. */
final class BooleanRule extends ScalarRule {
  @Override
  void write(Slice text, boolean quoted, ScalarWriter out) throws UnfitValueException {
    if (text.isInAnyCase("false") || (!quoted && text.is("0"))) {
      out.writeBoolean(false);
    } else if (text.isInAnyCase("true") || (!quoted && text.is("1"))) {
      out.writeBoolean(true);
    } else if (text.isEmpty()) {
      out.writeNull();
    } else {
      throw new UnfitValueException("not a boolean");
    }
  }
}
