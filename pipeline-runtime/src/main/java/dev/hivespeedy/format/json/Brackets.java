package dev.hivespeedy.format.json;

/** Follows the strings and brackets of JSON, a byte at a time. The JSON may be malformed. */
public final class Brackets {
  /** Bit 0 tells whether the innermost open bracket is an array's, bit 1 the next, and so on. */
  private long arrays;

  private long depth;
  private boolean inString;
  private boolean escaped;
  private int last;

  public void take(int next) {
    if (escaped) {
      escaped = false;
    } else if (inString) {
      escaped = next == '\\';
      inString = next != '"';
    } else if (next == '"') {
      inString = true;
    } else if (next == '{' || next == '[') {
      depth++;
      arrays = (arrays << 1) | (next == '[' ? 1 : 0);
    } else if (next == '}' || next == ']') {
      depth--;
      arrays >>>= 1;
    }
    if (next != 0 && !JsonText.isBlank(next)) {
      last = next;
    }
  }

  /** A string cannot go on past the end of its line. */
  public void endLine() {
    inString = false;
    escaped = false;
  }

  /** Negative if more brackets were closed than opened. */
  public long depth() {
    return depth;
  }

  public boolean inString() {
    return inString;
  }

  public boolean inArray() {
    return (arrays & 1) != 0;
  }

  /** The last byte that was neither blank nor NUL. */
  public int last() {
    return last;
  }

  /** Whether the grammar wants a value next, so that an object here is a nested one. */
  public boolean wantsValue() {
    return last == ':' ? !inString : wantsItem();
  }

  /** Whether the grammar wants an item of an array next. */
  public boolean wantsItem() {
    return !inString && (last == '[' || (last == ',' && inArray()));
  }

  /**
   * How many records the text holds if it is an envelope: the objects in its outermost arrays that
   * have any. {@code {"Records":[{"a":[{}]},{}]}} holds two.
   */
  public static long countItems(byte[] json, int from, int to) {
    var brackets = new Brackets();
    long outermost = Long.MAX_VALUE;
    long items = 0;
    for (int i = from; i < to; i++) {
      if (json[i] == '{' && brackets.wantsItem() && brackets.depth <= outermost) {
        items = brackets.depth < outermost ? 1 : items + 1;
        outermost = brackets.depth;
      }
      brackets.take(json[i]);
    }
    return items;
  }
}
