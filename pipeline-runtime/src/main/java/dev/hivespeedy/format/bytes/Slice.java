package dev.hivespeedy.format.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A range of an array that another object owns. One slice is reused for many ranges. */
public final class Slice {
  private static final byte[] EMPTY = {};

  private byte[] array = EMPTY;
  private int from;
  private int to;

  public Slice set(byte[] array, int from, int to) {
    // The comparison is cheaper than the garbage collector's write barrier on the assignment.
    if (this.array != array) {
      this.array = array;
    }
    this.from = from;
    this.to = to;
    return this;
  }

  public Slice set(Bytes bytes) {
    return set(bytes.array(), 0, bytes.size());
  }

  public byte[] array() {
    return array;
  }

  public int from() {
    return from;
  }

  public int to() {
    return to;
  }

  public int length() {
    return to - from;
  }

  public boolean isEmpty() {
    return from == to;
  }

  /** Whether these are the bytes of an ASCII word. */
  public boolean is(String word) {
    return matches(word, 0);
  }

  /** Like {@link #is}, but ignores letter case. The word must consist of lower-case letters. */
  public boolean isInAnyCase(String word) {
    return matches(word, 'a' - 'A');
  }

  private boolean matches(String word, int caseBit) {
    if (length() != word.length()) {
      return false;
    }
    for (int i = 0; i < word.length(); i++) {
      if ((array[from + i] | caseBit) != word.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  @Override
  public String toString() {
    return new String(array, from, length(), UTF_8);
  }
}
