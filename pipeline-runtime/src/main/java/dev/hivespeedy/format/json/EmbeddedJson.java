package dev.hivespeedy.format.json;

import dev.hivespeedy.format.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** Reads the JSON that a string holds, as in {@code "{\"a\":1}"}. One thread. */
public final class EmbeddedJson {
  private final JsonScanner scanner = new JsonScanner();
  private final Bytes content = new Bytes();
  private final JsonValue value = new JsonValue();

  /** The one value in the string, valid until the next call, or null if it holds anything else. */
  public @Nullable JsonValue parse(JsonValue string) {
    content.clear();
    JsonText.unescape(string.json().array(), string.json().from(), content);
    int length = content.size();
    content.put(0);
    byte[] json = content.array();
    int start = scanner.blanks(json, 0);
    int end = scanner.scan(json, start);
    if (end < 0 || scanner.blanks(json, end) != length) {
      return null;
    }
    value.set(json, start, end, false);
    return value;
  }
}
