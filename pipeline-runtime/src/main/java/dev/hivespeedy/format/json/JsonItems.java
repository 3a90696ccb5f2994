package dev.hivespeedy.format.json;

import dev.hivespeedy.format.bytes.WordScan;
import java.util.Arrays;

/** The elements of an array, or the keys and values of an object in turn. */
public final class JsonItems {
  public static final long NO_OUTLINE = -1;

  private final JsonScanner scanner = new JsonScanner();
  private final JsonValue item = new JsonValue();
  private byte[] json = {};

  /** Each item's start and end; the end is complemented unless the item is plain. */
  private int[] bounds = new int[32];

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

  private void add(int start, int end) {
    if (2 * size == bounds.length) {
      bounds = Arrays.copyOf(bounds, 2 * bounds.length);
    }
    bounds[2 * size] = start;
    bounds[2 * size + 1] = end;
    size++;
  }

  public int size() {
    return size;
  }

  /**
   * For a string of ASCII without escapes, a number that is the same for equal strings. For any
   * other string, {@link #NO_OUTLINE}.
   */
  public long outline(int index) {
    int from = bounds[2 * index] + 1;
    int end = bounds[2 * index + 1];
    return end < 0
        ? NO_OUTLINE
        : (WordScan.at(json, from) & WordScan.mask(end - from)) + (end - from);
  }

  /** Valid until the next call. */
  public JsonValue get(int index) {
    int end = bounds[2 * index + 1];
    item.set(json, bounds[2 * index], end < 0 ? ~end : end, end >= 0);
    return item;
  }
}
