package dev.hivespeedy.format.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

/** A movable view of somebody else's bytes. */
public final class Slice {
  private static final byte[] EMPTY = {};

  private byte[] array = EMPTY;
  private int from;
  private int to;

  public Slice set(byte[] array, int from, int to) {
    // Storing a reference costs a barrier of the garbage collector; comparing does not.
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

  /** The same in any letter case, for a word of lower-case letters. */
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
