package dev.hivespeedy.format.json;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Checks a JSON value's grammar and, in the same pass, finds the values that it was asked to {@link
 * #watch}. Whether strings are UTF-8 is left to those who use them. One thread.
 *
 * <p>It takes no end index: text that may be cut short must be followed by a zero byte, which fits
 * nowhere in the grammar. Each step returns the index after what it read, or, as a negative number,
 * the complement of the index of the first byte that does not fit.
 */
public final class JsonScanner {
  /** Levels of objects and arrays, the outermost included. */
  public static final int MAX_DEPTH = 200;

  private final Field root = new Field();
  private boolean plain;
  private boolean sawLineBreak;
  private boolean tooDeep;

  /**
   * The value to which these keys lead, whatever their letter case, as each later scan finds it. Of
   * repeated keys the last wins.
   */
  public JsonValue watch(List<String> path) {
    return root.descendant(path).value;
  }

  /** Reads the value that starts at an index. */
  public int scan(byte[] json, int at) {
    sawLineBreak = false;
    tooDeep = false;
    root.forgetDescendants();
    return json[at] == '{' && root.hasChildren()
        ? watchedObject(json, at, 1, root)
        : value(json, at, 0);
  }

  /** Whether the last scan passed over a line break. */
  public boolean sawLineBreak() {
    return sawLineBreak;
  }

  /** Whether the last scan failed at {@link #MAX_DEPTH}. */
  public boolean wasTooDeep() {
    return tooDeep;
  }

  /** Whether the last value was a string of ASCII without escapes, if it was a string. */
  boolean wasPlain() {
    return plain;
  }

  int value(byte[] json, int at, int depth) {
    byte first = json[at];
    if (first == '"') {
      return string(json, at);
    }
    if (first == '{') {
      return object(json, at, depth + 1);
    }
    return first == '[' ? array(json, at, depth + 1) : Tokens.bareValue(json, at);
  }

  private int string(byte[] json, int quote) {
    int stop = Tokens.endOfPlainText(json, quote + 1);
    plain = json[stop] == '"';
    return plain ? stop + 1 : Tokens.restOfString(json, stop);
  }

  private int array(byte[] json, int open, int depth) {
    if (depth > MAX_DEPTH) {
      return failTooDeep(open);
    }
    int i = blanks(json, open + 1);
    if (json[i] == ']') {
      return i + 1;
    }
    while ((i = value(json, i, depth)) >= 0) {
      i = blanks(json, i);
      if (json[i] != ',') {
        return json[i] == ']' ? i + 1 : ~i;
      }
      i = blanks(json, i + 1);
    }
    return i;
  }

  private int object(byte[] json, int open, int depth) {
    if (depth > MAX_DEPTH) {
      return failTooDeep(open);
    }
    int i = blanks(json, open + 1);
    if (json[i] == '}') {
      return i + 1;
    }
    while ((i = keyAndColon(json, i)) >= 0 && (i = value(json, blanks(json, i), depth)) >= 0) {
      i = blanks(json, i);
      if (json[i] != ',') {
        return json[i] == '}' ? i + 1 : ~i;
      }
      i = blanks(json, i + 1);
    }
    return i;
  }

  /** As {@link #object}, for one whose keys matter. */
  private int watchedObject(byte[] json, int open, int depth, Field field) {
    if (depth > MAX_DEPTH) {
      return failTooDeep(open);
    }
    int i = blanks(json, open + 1);
    if (json[i] == '}') {
      return i + 1;
    }
    for (Key previous = field.beforeFirstKey; ; ) {
      Key key = previous.next;
      if (key.isAt(json, i)) {
        i += key.length();
      } else {
        int end = keyAndColon(json, i);
        if (end < 0) {
          return end;
        }
        key = field.keyAfter(previous, json, i, end);
        i = end;
      }
      i = member(json, blanks(json, i), depth, key.field);
      if (i < 0) {
        return i;
      }
      i = blanks(json, i);
      if (json[i] != ',') {
        return json[i] == '}' ? i + 1 : ~i;
      }
      i = blanks(json, i + 1);
      previous = key;
    }
  }

  private int member(byte[] json, int at, int depth, @Nullable Field field) {
    int end;
    if (field != null && field.hasChildren()) {
      field.forgetDescendants();
      end = json[at] == '{' ? watchedObject(json, at, depth + 1, field) : value(json, at, depth);
    } else {
      end = value(json, at, depth);
    }
    if (field != null) {
      field.value.set(json, at, end, plain);
    }
    return end;
  }

  private int keyAndColon(byte[] json, int at) {
    int i = json[at] == '"' ? string(json, at) : ~at;
    if (i < 0) {
      return i;
    }
    i = blanks(json, i);
    return json[i] == ':' ? i + 1 : ~i;
  }

  int blanks(byte[] json, int from) {
    return json[from] > ' ' ? from : someBlanks(json, from);
  }

  private int someBlanks(byte[] json, int from) {
    int i = from;
    for (; JsonText.isBlank(json[i]); i++) {
      sawLineBreak |= JsonText.isLineBreak(json[i]);
    }
    return i;
  }

  private int failTooDeep(int at) {
    tooDeep = true;
    return ~at;
  }
}
