package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;

/**
 * The run-length encoded lengths of a column's cells. For example, the lengths 5, 5, 5, 7 are
 * stored as 5, ~2, 7.
 */
final class CellLengths {
  private static final int NONE = -1;

  private final Bytes encoded = new Bytes();
  private int last = NONE;
  private int repeats;

  void add(int length) {
    if (length == last) {
      repeats++;
    } else {
      endRun();
      Writables.putVLong(length, encoded);
      last = length;
    }
  }

  private void endRun() {
    if (repeats > 0) {
      Writables.putVLong(~repeats, encoded);
      repeats = 0;
    }
  }

  int size() {
    return encoded.size();
  }

  void writeTo(Bytes key) {
    endRun();
    Writables.putVLong(encoded.size(), key);
    key.put(encoded);
  }

  void clear() {
    encoded.clear();
    last = NONE;
    repeats = 0;
  }
}
