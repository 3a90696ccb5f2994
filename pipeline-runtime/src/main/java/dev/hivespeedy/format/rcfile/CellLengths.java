package dev.hivespeedy.format.rcfile;

import dev.hivespeedy.format.bytes.Bytes;

/** The lengths of a column's cells. After a length, a complemented count says it repeats. */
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
