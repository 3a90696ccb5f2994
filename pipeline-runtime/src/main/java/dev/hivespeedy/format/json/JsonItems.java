package dev.hivespeedy.format.json;

import dev.hivespeedy.format.bytes.WordScan;
import java.util.Arrays;

/** The elements of an array, or the keys and values of an object in turn. */
public final class JsonItems {
  public static final long NO_HASH = -1;

  private static final int FIRST_BOUNDS = 32;

  private final JsonScanner scanner = new JsonScanner();
  private final JsonValue item = new JsonValue();
  private byte[] json = {};

  /**
   * Each item's start and end. The end is stored as its complement unless the item is a string of
   * ASCII without escapes.
   */
  private int[] bounds = new int[FIRST_BOUNDS];

  private int size;

  public void read(JsonValue container) {
    json = container.json().array();
    size = 0;
    int close = container.json().to() - 1;
    int i = scanner.blanks(json, container.json().from() + 1);
    while (i < close) {
      int end = scanner.value(json, i, 0);
      add(i, scanner.wasPlain() ? end : ~end);
      int separator = scanner.blanks(json, end);
      i = separator == close ? close : scanner.blanks(json, separator + 1);
    }
  }

  /**
   * Reads an array that has no blanks between its elements, and at least one of them. Returns the
   * index after it, or a negative number if there is no such array.
   */
  public int readCompactArray(byte[] text, int open) {
    json = text;
    size = 0;
    scanner.forgetTooDeep();
    int i = open;
    for (byte before = '['; text[i] == before; before = ',') {
      int end = scanner.value(text, i + 1, 0);
      if (end < 0) {
        return end;
      }
      add(i + 1, scanner.wasPlain() ? end : ~end);
      i = end;
    }
    return text[i] == ']' ? i + 1 : ~i;
  }

  /** Whether {@link #readCompactArray} stopped at an element that is nested too deeply. */
  public boolean wasTooDeep() {
    return scanner.wasTooDeep();
  }

  private void add(int start, int end) {
    if (2 * size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[2 * size] = start;
    bounds[2 * size + 1] = end;
    size++;
  }

  /** Forgets the items, and frees the memory that a large container took. */
  public void release() {
    bounds = new int[FIRST_BOUNDS];
    size = 0;
  }

  public int size() {
    return size;
  }

  /**
   * Gives a quick hash of a string of ASCII without escapes. For any other string it gives {@link
   * #NO_HASH}.
   */
  public long quickHash(int index) {
    int from = bounds[2 * index] + 1;
    int end = bounds[2 * index + 1];
    return end < 0 ? NO_HASH : (WordScan.at(json, from) & WordScan.mask(end - from)) + (end - from);
  }

  /** Gives an item, which is valid until the next call. */
  public JsonValue get(int index) {
    int end = bounds[2 * index + 1];
    item.set(json, bounds[2 * index], end < 0 ? ~end : end, end >= 0);
    return item;
  }
}
