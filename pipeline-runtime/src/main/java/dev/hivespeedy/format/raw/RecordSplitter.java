package dev.hivespeedy.format.raw;

import static dev.hivespeedy.format.raw.TextWindow.END;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.json.JsonScanner;
import dev.hivespeedy.format.json.JsonText;
import org.jspecify.annotations.Nullable;

/** Cuts a raw file's text into records: on lines, run together, pretty-printed or in an array. */
final class RecordSplitter {
  static final int MAX_RECORD_BYTES = 16 << 20;

  /** How far to look for what tells one shape of file from another. */
  private static final int LOOKAHEAD_BYTES = 4096;

  private static final String MALFORMED = "malformed JSON";
  private static final String NOT_AN_OBJECT = "not a JSON object";
  private static final String TOO_LARGE = "larger than " + (MAX_RECORD_BYTES >> 20) + " MiB";
  private static final String TOO_DEEP = "nested deeper than " + JsonScanner.MAX_DEPTH + " levels";

  private final TextWindow text;
  private final JsonScanner scanner = new JsonScanner();
  private final Partitioner partitioner;
  private final Bytes compacted = new Bytes();

  /** The blanks between the line's start and the position. */
  private int indent;

  private boolean inArray;
  private boolean sawBareRecord;
  private boolean sawJson;
  private @Nullable String damage;

  RecordSplitter(TextWindow text, Routing routing) {
    this.text = text;
    partitioner = new Partitioner(routing, scanner);
  }

  /** Takes a record or a bracket of the top-level array; false at the end of the text. */
  boolean next(RecordSink sink) {
    int first = skipSeparators();
    if (first == END) {
      if (inArray) {
        noteDamage("it ends inside its top-level array");
      }
      return false;
    }
    if (inArray ? first == ']' : (first == '[' && opensArrayOfRecords())) {
      inArray = !inArray;
      text.skip(1);
    } else {
      sawJson |= first == '{';
      sawBareRecord |= !inArray;
      if (!takeRecord(first == '{', sink)) {
        return true;
      }
    }
    sawJson = true;
    indent = BrokenRecord.SHARES_LINE;
    return true;
  }

  /** Why some of the file could not be read, once {@link #next} has returned false. */
  @Nullable String damage() {
    String beneath = text.damage();
    return beneath != null ? beneath : damage;
  }

  private int skipSeparators() {
    while (true) {
      int next = text.peek(0);
      if (JsonText.isLineBreak(next)) {
        indent = 0;
      } else if (JsonText.isBlank(next) || (inArray && next == ',')) {
        indent += indent == BrokenRecord.SHARES_LINE ? 0 : 1;
      } else if (text.byteOrderMark() > 0) {
        // Files that were joined keep their marks.
        text.skip(text.byteOrderMark());
        continue;
      } else {
        return next;
      }
      text.skip(1);
    }
  }

  /** Not every bracket does: a line such as {@code [INFO] starting} is one reject. */
  private boolean opensArrayOfRecords() {
    if (sawBareRecord) {
      return false;
    }
    text.peek(LOOKAHEAD_BYTES);
    byte[] bytes = text.bytes();
    int end = scanner.scan(bytes, text.position());
    boolean empty = true;
    for (int i = text.position() + 1; i < (end < 0 ? ~end : end - 1); i++) {
      if (bytes[i] == '{') {
        return true;
      }
      empty &= JsonText.isBlank(bytes[i]);
    }
    return empty && end >= 0;
  }

  /** Returns whether the record was well-formed. */
  private boolean takeRecord(boolean isObject, RecordSink sink) {
    int end;
    int length;
    do {
      end = scanner.scan(text.bytes(), text.position());
      length = (end < 0 ? ~end : end) - text.position();
    } while (length == text.available() && length <= MAX_RECORD_BYTES && text.extend());

    if (length > MAX_RECORD_BYTES) {
      skipBroken(TOO_LARGE, length, sink);
    } else if (end < 0) {
      skipBroken(scanner.wasTooDeep() ? TOO_DEEP : MALFORMED, length, sink);
    } else if (isObject) {
      send(length, sink);
      text.skip(length);
      return true;
    } else if (standsAlone(length)) {
      sink.reject(NOT_AN_OBJECT, text.bytes(), text.position(), length);
      text.skip(length);
      return true;
    } else {
      skipBroken(MALFORMED, length, sink);
    }
    return false;
  }

  private void send(int length, RecordSink sink) {
    if (scanner.sawLineBreak()) {
      compacted.clear();
      JsonText.compact(text.bytes(), text.position(), text.position() + length, compacted);
      partitioner.send(compacted.array(), 0, compacted.size(), sink);
    } else {
      partitioner.send(text.bytes(), text.position(), length, sink);
    }
  }

  /** Whether a value is all of its line or array element, unlike the year of a plain log line. */
  private boolean standsAlone(int length) {
    for (int i = length; i < length + LOOKAHEAD_BYTES; i++) {
      int next = text.peek(i);
      if (next != ' ' && next != '\t') {
        return JsonText.isLineBreak(next)
            || (inArray ? next == ',' || next == ']' : next == END && text.damage() == null);
      }
    }
    return false;
  }

  /** What is lost to damage is no reject: nobody knows how many records it was. */
  private void skipBroken(String reason, int wellFormedBytes, RecordSink sink) {
    long start = text.offset();
    BrokenRecord broken = new BrokenRecord(text, indent, inArray, wellFormedBytes);
    broken.skip();
    indent = broken.indentOfNext();
    boolean last = text.peek(0) == END;
    inArray &= !(last && broken.endsWithStrayBracket());
    if (broken.mayHoldOthers()) {
      noteDamage("the record at byte " + start + " is broken, and the next one's start is unclear");
    } else if (last && !sawJson) {
      noteDamage("it is text, but no line of it is a JSON object");
    } else if (!last || (!inArray && text.damage() == null)) {
      broken.reject(reason, sink);
    }
  }

  private void noteDamage(String cause) {
    if (damage == null) {
      damage = cause;
    }
  }
}
