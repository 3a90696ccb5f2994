package dev.hivespeedy.convert.dedup;

import java.util.Arrays;
import java.util.BitSet;
import org.apache.hadoop.util.IndexedSortable;

/**
 * The keys of as many consecutive rows as may be held in memory. They are looked up together, which
 * reads each hash file once, and not once for each row.
 */
final class KeyWindow {
  /** A row's hash, its entries in two int arrays, and the flags of its key. */
  static final int BYTES_PER_ROW = Hashes.HASH_BYTES + 2 * Integer.BYTES + 2;

  private static final int NO_KEY = -1;

  private final Hashes hashes;
  private int[] rowOfHash;
  private int rows;

  KeyWindow(int capacity) {
    hashes = new Hashes(capacity);
    rowOfHash = new int[capacity];
  }

  int rows() {
    return rows;
  }

  /** Adds a row whose key the hasher has just been given. */
  void addRow(KeyHasher key) {
    int index = hashes.size();
    if (index == rowOfHash.length) {
      rowOfHash = Arrays.copyOf(rowOfHash, index + index / 2 + 1);
    }
    rowOfHash[index] = rows++;
    key.finishKeyInto(hashes);
  }

  void addRowWithoutKey() {
    rows++;
  }

  /** Ends the window, and finds out which of its keys earlier rows have. */
  Claims lookUp(HashStore earlier) {
    sort();
    int[] keyOfRow = new int[rows];
    Arrays.fill(keyOfRow, NO_KEY);
    int keys = 0;
    for (int i = 0; i < hashes.size(); i++) {
      if (keys == 0 || hashes.compare(i, keys - 1) != 0) {
        hashes.copy(i, keys++);
      }
      keyOfRow[rowOfHash[i]] = keys - 1;
    }
    hashes.truncate(keys);
    return new Claims(keyOfRow, earlier.find(hashes));
  }

  private void sort() {
    var withRows =
        new IndexedSortable() {
          @Override
          public int compare(int i, int j) {
            return hashes.compare(i, j);
          }

          @Override
          public void swap(int i, int j) {
            hashes.swap(i, j);
            int row = rowOfHash[i];
            rowOfHash[i] = rowOfHash[j];
            rowOfHash[j] = row;
          }
        };
    Hashes.sort(withRows, hashes.size());
  }

  /** Gives each new key to the first row that asks for it. A rejected row never asks. */
  final class Claims {
    private final int[] keyOfRow;
    private final boolean[] takenEarlier;
    private final BitSet claimed;

    private Claims(int[] keyOfRow, boolean[] takenEarlier) {
      this.keyOfRow = keyOfRow;
      this.takenEarlier = takenEarlier;
      claimed = new BitSet(takenEarlier.length);
    }

    /** Returns false if the row is a duplicate. */
    boolean claim(int row) {
      int key = keyOfRow[row];
      if (key == NO_KEY) {
        return true;
      }
      if (takenEarlier[key] || claimed.get(key)) {
        return false;
      }
      claimed.set(key);
      return true;
    }

    /** Returns the claimed keys in order. No row may claim a key afterwards. */
    Hashes finish() {
      int kept = 0;
      for (int key = claimed.nextSetBit(0); key >= 0; key = claimed.nextSetBit(key + 1)) {
        hashes.copy(key, kept++);
      }
      hashes.truncate(kept);
      return hashes;
    }
  }
}
