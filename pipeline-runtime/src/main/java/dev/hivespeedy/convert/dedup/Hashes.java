package dev.hivespeedy.convert.dedup;

import java.util.Arrays;
import org.apache.hadoop.util.IndexedSortable;
import org.apache.hadoop.util.QuickSort;

/** A list of 128-bit hashes. They are ordered by their high half, and then by their low half. */
final class Hashes implements IndexedSortable {
  static final int HASH_BYTES = 2 * Long.BYTES;

  private long[] high;
  private long[] low;
  private int size;

  Hashes(int capacity) {
    high = new long[capacity];
    low = new long[capacity];
  }

  int size() {
    return size;
  }

  long high(int index) {
    return high[index];
  }

  long low(int index) {
    return low[index];
  }

  void add(long highHalf, long lowHalf) {
    if (size == high.length) {
      high = Arrays.copyOf(high, size + size / 2 + 1);
      low = Arrays.copyOf(low, high.length);
    }
    high[size] = highHalf;
    low[size++] = lowHalf;
  }

  void copy(int from, int to) {
    high[to] = high[from];
    low[to] = low[from];
  }

  void truncate(int newSize) {
    size = newSize;
  }

  void sort() {
    sort(this, size);
  }

  /** Hadoop's sort works in place on several arrays at once, but refuses an empty range. */
  static void sort(IndexedSortable items, int count) {
    if (count > 1) {
      new QuickSort().sort(items, 0, count);
    }
  }

  /** In a sorted list, the index of the first hash whose high half is at least this. */
  int firstFrom(long highHalf) {
    int from = 0;
    int to = size;
    while (from < to) {
      int middle = (from + to) >>> 1;
      if (high[middle] < highHalf) {
        from = middle + 1;
      } else {
        to = middle;
      }
    }
    return from;
  }

  /** In a sorted list, the index of the first hash whose high half is greater than this. */
  int firstAfter(long highHalf) {
    return highHalf == Long.MAX_VALUE ? size : firstFrom(highHalf + 1);
  }

  int compareWith(int index, long highHalf, long lowHalf) {
    return high[index] != highHalf
        ? Long.compare(high[index], highHalf)
        : Long.compare(low[index], lowHalf);
  }

  @Override
  public int compare(int i, int j) {
    return compareWith(i, high[j], low[j]);
  }

  @Override
  public void swap(int i, int j) {
    long highHalf = high[i];
    long lowHalf = low[i];
    copy(j, i);
    high[j] = highHalf;
    low[j] = lowHalf;
  }
}
