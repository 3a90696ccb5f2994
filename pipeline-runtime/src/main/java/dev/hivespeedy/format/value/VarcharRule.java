package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.bytes.Utf8;
import dev.hivespeedy.format.json.JsonValue;

/**
 * Reads a varchar or a char from text of up to its length in code points. A char is padded with
 * spaces.
 */
final class VarcharRule extends ScalarRule {
  private final int length;
  private final boolean padded;
  private final Bytes withPadding = new Bytes();
  private final Slice view = new Slice();

  private VarcharRule(int length, boolean padded) {
    this.length = length;
    this.padded = padded;
  }

  static VarcharRule forVarchar(int length) {
    return new VarcharRule(length, false);
  }

  static VarcharRule forChar(int length) {
    return new VarcharRule(length, true);
  }

  @Override
  boolean looksHarmless(JsonValue value) {
    return value.json().length() <= length;
  }

  @Override
  void write(Slice text, boolean quoted, ScalarWriter out) throws UnfitValueException {
    int room = length - Utf8.codePoints(text);
    if (room < 0) {
      throw new UnfitValueException("longer than " + length + " characters");
    }
    if (padded) {
      withPadding.clear();
      withPadding.put(text);
      withPadding.repeat(' ', room);
      out.writeChar(view.set(withPadding));
    } else {
      out.writeVarchar(text);
    }
  }
}
