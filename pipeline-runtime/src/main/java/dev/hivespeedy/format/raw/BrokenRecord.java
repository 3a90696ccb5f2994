package dev.hivespeedy.format.raw;

import static dev.hivespeedy.format.raw.TextWindow.END;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.json.JsonText;
import dev.hivespeedy.format.value.RejectSink;

/**
 * Finds the end of a record that is malformed or over a limit, in bounded memory. The next record
 * starts at an opening brace that begins a line and is indented no further than this record, or at
 * one that follows when this record's brackets have all closed.
 */
final class BrokenRecord {
  /** In place of an indent: something else stands earlier on the line. */
  static final int SHARES_LINE = -1;

  private static final int EXCERPT_BYTES = 64 << 10;

  private final TextWindow text;
  private final int ownIndent;
  private final boolean inArray;
  private final int wellFormedBytes;
  private final Bytes kept = new Bytes();

  private long length;
  private long lengthWithoutBlanks;
  private int indent = SHARES_LINE;
  private long depth;
  private boolean inString;
  private boolean escaped;

  /** The last four bytes that were not blank, the latest lowest. */
  private int recent;

  private boolean hasUnindentedKeys;

  // Signs of other records among the bytes skipped, from the weakest to the strongest.
  private boolean sawObject;
  private boolean sawObjectInString;
  private boolean sawRecord;

  BrokenRecord(TextWindow text, int indent, boolean inArray, int wellFormedBytes) {
    this.text = text;
    ownIndent = indent;
    this.inArray = inArray;
    this.wellFormedBytes = wellFormedBytes;
  }

  /** Moves the window from this record's start to the next one's, or to the end of the text. */
  void skip() {
    for (int next = text.peek(0); next != END; next = text.peek(0)) {
      if (isClosed() && (next == '{' || (inArray && next == ']'))) {
        return;
      }
      if (next == '{' && isAtMargin()) {
        // Printed without indents, an array's objects begin lines just as records do.
        if (!hasUnindentedKeys || !(follows("[") || follows(","))) {
          return;
        }
        sawObject = true;
      }
      if (indent != SHARES_LINE && text.byteOrderMark() > 0) {
        text.skip(text.byteOrderMark());
      } else {
        take(next);
      }
    }
  }

  private void take(int next) {
    text.skip(1);
    if (++length <= RecordSplitter.MAX_RECORD_BYTES) {
      kept.put(next);
    }
    if (JsonText.isLineBreak(next)) {
      indent = 0;
    } else if (JsonText.isBlank(next)) {
      indent += indent == SHARES_LINE ? 0 : 1;
    } else {
      if (next == '"') {
        hasUnindentedKeys |= isAtMargin();
        noteOpening();
      }
      indent = SHARES_LINE;
      recent = (recent << 8) | next;
      lengthWithoutBlanks = length;
    }
    trackBrackets(next);
  }

  /** At a quote: after a brace it is an object's first key, for in a string it would be escaped. */
  private void noteOpening() {
    if (!follows("{") || lengthWithoutBlanks == 1 || length < wellFormedBytes) {
      return;
    }
    boolean mayShareLine = ownIndent == SHARES_LINE || inArray;
    sawRecord |= follows("}{") || (mayShareLine && depth == 1 && !inString);
    sawObjectInString |= inString;
    sawObject |= ownIndent == SHARES_LINE || (inArray && follows("},{"));
  }

  private void trackBrackets(int next) {
    if (escaped) {
      escaped = false;
    } else if (inString) {
      escaped = next == '\\';
      inString = next != '"';
    } else if (next == '"') {
      inString = true;
    } else if (next == '{' || next == '[') {
      depth++;
    } else if (next == '}' || next == ']') {
      depth--;
    }
  }

  private boolean isClosed() {
    return depth == 0 && !inString && (follows("}") || (inArray && follows("},")));
  }

  private boolean isAtMargin() {
    return indent != SHARES_LINE && indent <= Math.max(ownIndent, 0);
  }

  private boolean follows(String tokens) {
    for (int i = 0; i < tokens.length(); i++) {
      if (((recent >>> (8 * i)) & 0xFF) != tokens.charAt(tokens.length() - 1 - i)) {
        return false;
      }
    }
    return true;
  }

  int indentOfNext() {
    return indent;
  }

  /** Whether the last byte is a closing bracket that was not this record's own. */
  boolean endsWithStrayBracket() {
    return follows("]") && lengthWithoutBlanks > wellFormedBytes;
  }

  /** Whether other records may have been skipped along with this one. */
  boolean mayHoldOthers() {
    // Closed brackets vouch for the objects in them, unless a cut string turned quotes inside out.
    boolean sharesLine = ownIndent == SHARES_LINE || inArray || nextSharesLine();
    return sawRecord || (isClosed() ? sawObjectInString && sharesLine : sawObject);
  }

  private boolean nextSharesLine() {
    return indent == SHARES_LINE && text.peek(0) != END;
  }

  void reject(String reason, RejectSink sink) {
    boolean whole = lengthWithoutBlanks <= RecordSplitter.MAX_RECORD_BYTES;
    sink.reject(reason, kept.array(), 0, whole ? (int) lengthWithoutBlanks : EXCERPT_BYTES);
  }
}
