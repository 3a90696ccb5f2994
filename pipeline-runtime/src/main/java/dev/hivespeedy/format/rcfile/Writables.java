package dev.hivespeedy.format.rcfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.format.bytes.Bytes;

/** Hadoop's encodings of numbers and text. */
final class Writables {
  private Writables() {}

  /**
   * A number from -112 to 127 is one byte. For any other, the first byte gives the sign and the
   * length.
   */
  static void putVLong(long value, Bytes out) {
    if (value >= -112 && value <= 127) {
      out.put((int) value);
      return;
    }
    long magnitude = value < 0 ? ~value : value;
    int length = Long.BYTES - Long.numberOfLeadingZeros(magnitude) / 8;
    out.put((value < 0 ? -120 : -112) - length);
    out.putNumber(magnitude, length);
  }

  static void putText(String text, Bytes out) {
    byte[] utf8 = text.getBytes(UTF_8);
    putVLong(utf8.length, out);
    out.put(utf8);
  }
}
