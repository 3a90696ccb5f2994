package dev.hivespeedy.format.bytes;

/** Encodes and checks UTF-8 directly on bytes, which saves making strings. */
public final class Utf8 {
  private Utf8() {}

  /** Appends a code point. A lone surrogate gives bytes that {@link #isValid} refuses. */
  public static void encode(int codePoint, Bytes out) {
    if (codePoint < 0x80) {
      out.put(codePoint);
      return;
    }
    int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    out.put((0xFF80 >> following) | (codePoint >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
      out.put(0x80 | ((codePoint >> shift) & 0x3F));
    }
  }

  /** Overlong forms, surrogates and code points beyond U+10FFFF are not valid. */
  public static boolean isValid(Slice text) {
    byte[] bytes = text.array();
    int end = text.to();
    int i = text.from();
    while (i < end) {
      if (bytes[i] >= 0) {
        i += WordScan.firstSet(WordScan.at(bytes, i) & WordScan.HIGH_BITS);
        continue;
      }
      int lead = bytes[i] & 0xFF;
      int length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
      if (lead < 0xC2 || lead > 0xF4 || length > end - i || !mayFollow(lead, bytes[i + 1] & 0xFF)) {
        return false;
      }
      for (int k = 2; k < length; k++) {
        if (!isContinuation(bytes[i + k])) {
          return false;
        }
      }
      i += length;
    }
    return true;
  }

  private static boolean mayFollow(int lead, int second) {
    int min = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
    int max = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
    return second >= min && second <= max;
  }

  /** Counts the characters of valid text, as Hive does for char and varchar. */
  public static int codePoints(Slice text) {
    int count = 0;
    for (int i = text.from(); i < text.to(); i++) {
      count += isContinuation(text.array()[i]) ? 0 : 1;
    }
    return count;
  }

  private static boolean isContinuation(byte b) {
    return (b & 0xC0) == 0x80;
  }

  /** Whether the text has the bytes that {@link #encode} gives for a lone surrogate. */
  public static boolean hasSurrogate(Slice text) {
    byte[] bytes = text.array();
    for (int i = text.from(); i + 2 < text.to(); i++) {
      if (bytes[i] == (byte) 0xED
          && (bytes[i + 1] & 0xE0) == 0xA0
          && isContinuation(bytes[i + 2])) {
        return true;
      }
    }
    return false;
  }
}
