package dev.hivespeedy.format.value;

import dev.hivespeedy.format.bytes.Slice;
import java.nio.ByteBuffer;
import java.util.Base64;

/** Reads a binary value from a string in Base64, with or without its padding. */
final class BinaryRule extends ScalarRule {
  private final Slice view = new Slice();

  @Override
  void write(Slice text, boolean quoted, ScalarWriter out) throws UnfitValueException {
    if (!quoted) {
      throw notBase64();
    }
    ByteBuffer decoded;
    try {
      decoded =
          Base64.getDecoder().decode(ByteBuffer.wrap(text.array(), text.from(), text.length()));
    } catch (IllegalArgumentException e) {
      throw notBase64();
    }
    out.writeBinary(view.set(decoded.array(), decoded.arrayOffset(), decoded.limit()));
  }

  private static UnfitValueException notBase64() {
    return new UnfitValueException("not a Base64 string");
  }
}
