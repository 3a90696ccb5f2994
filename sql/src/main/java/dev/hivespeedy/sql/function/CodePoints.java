package dev.hivespeedy.sql.function;

/** Measures and cuts a text by code points, so that an emoji is one character. */
final class CodePoints {
  /** The sentence of the manual for a function that Hive measures otherwise. */
  static final String DIFFERENCE = "An emoji is one character. Hive counts it as two.";

  private CodePoints() {}

  static int count(String text) {
    return text.codePointCount(0, text.length());
  }

  /** Gives the index after so many code points, or the text's length if it has fewer. */
  static int index(String text, long codePoints) {
    int count = count(text);
    if (codePoints >= count) {
      return text.length();
    }
    return count == text.length() ? (int) codePoints : text.offsetByCodePoints(0, (int) codePoints);
  }

  /** Gives the position, counted from 1, of the code point at an index, or 0 for the index -1. */
  static int position(String text, int index) {
    return index < 0 ? 0 : text.codePointCount(0, index) + 1;
  }
}
