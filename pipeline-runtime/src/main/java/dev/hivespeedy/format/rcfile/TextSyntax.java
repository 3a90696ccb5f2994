package dev.hivespeedy.format.rcfile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.value.UnfitValueException;
import dev.hivespeedy.table.Delimiters;
import java.util.Arrays;

/**
 * The bytes that mean something to ColumnarSerDe. Each level of nesting has a delimiter. A set of
 * levels is a mask with a bit for each, and holds those whose delimiters would split an item.
 */
final class TextSyntax {
  static final int LEVELS = 7;

  /** The bit in {@link #roles} that marks the escape character. */
  private static final int ESCAPE = 1 << LEVELS;

  private final byte[] delimiters;
  private final byte[] nullText;
  private final boolean hasEscape;
  private final byte escape;

  /** For each byte: the levels whose delimiter it is, and whether it is the escape character. */
  private final byte[] roles = new byte[256];

  TextSyntax(Delimiters table) {
    delimiters = new byte[] {table.collection(), table.mapKey(), 4, 5, 6, 7, 8};
    for (int level = 0; level < LEVELS; level++) {
      roles[delimiters[level] & 0xFF] |= (byte) (1 << level);
    }
    nullText = table.nullText().getBytes(UTF_8);
    hasEscape = table.escape() != null;
    escape = table.escape() == null ? 0 : table.escape();
    roles[escape & 0xFF] |= (byte) (hasEscape ? ESCAPE : 0);
  }

  byte delimiter(int level) {
    return delimiters[level];
  }

  /** Whether a level's delimiter would be taken for that of other levels, or for an escape. */
  boolean isAmbiguous(int level, int otherLevels) {
    return has(delimiters[level], otherLevels | ESCAPE);
  }

  /** Whether the bytes from an index to the end are the null text. */
  boolean readsAsNull(Bytes data, int from) {
    return data.size() - from == nullText.length
        && Arrays.equals(nullText, 0, nullText.length, data.array(), from, data.size());
  }

  void putNull(int levels, Bytes out) throws UnfitValueException {
    for (int i = 0; levels != 0 && i < nullText.length; i++) {
      // An escape character hides the byte after it, which must be the null text's own.
      if (has(nullText[i], levels) || (has(nullText[i], ESCAPE) && ++i == nullText.length)) {
        throw new UnfitValueException("a NULL item, whose text Columnar reads as a delimiter");
      }
    }
    out.put(nullText);
  }

  void putString(Slice text, int levels, Bytes out) throws UnfitValueException {
    int start = out.size();
    if (hasEscape) {
      putEscaped(text, levels, false, out);
      if (readsAsNull(out, start)) {
        out.resize(start);
        putEscaped(text, levels, true, out);
      }
    } else if (levels != 0 && holds(levels, text.array(), text.from(), text.to())) {
      throw holdsDelimiter();
    } else {
      out.put(text);
    }
    requireNotNull(out, start);
  }

  /**
   * Checks the number, time or Base64 text that was just written. It cannot be escaped, because
   * Hive unescapes only strings.
   */
  void checkUnescapable(Bytes data, int from, int levels) throws UnfitValueException {
    if (levels != 0 && holds(levels | ESCAPE, data.array(), from, data.size())) {
      throw holdsDelimiter();
    }
    requireNotNull(data, from);
  }

  void requireNotNull(Bytes data, int from) throws UnfitValueException {
    if (readsAsNull(data, from)) {
      throw new UnfitValueException("a value that Columnar reads as NULL");
    }
  }

  private void putEscaped(Slice text, int levels, boolean all, Bytes out)
      throws UnfitValueException {
    byte[] bytes = text.array();
    int run = text.from();
    for (int i = run; i < text.to(); i++) {
      boolean needed = has(bytes[i], levels | ESCAPE);
      // After an escape character, these two letters stand for line breaks.
      if ((needed || all) && bytes[i] != 'r' && bytes[i] != 'n') {
        out.put(bytes, run, i);
        out.put(escape);
        run = i;
      } else if (needed) {
        throw holdsDelimiter();
      }
    }
    out.put(bytes, run, text.to());
  }

  private boolean holds(int anyRole, byte[] bytes, int from, int to) {
    for (int i = from; i < to; i++) {
      if (has(bytes[i], anyRole)) {
        return true;
      }
    }
    return false;
  }

  private boolean has(byte character, int anyRole) {
    return (roles[character & 0xFF] & anyRole) != 0;
  }

  private static UnfitValueException holdsDelimiter() {
    return new UnfitValueException("holds a character that Columnar reads as a delimiter");
  }
}
