package dev.hivespeedy.format.json;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.bytes.Utf8;
import org.jspecify.annotations.Nullable;

/** A movable view of a well-formed value inside a record. */
public final class JsonValue {
  private static final byte MISSING = 'n';

  private final Slice json = new Slice();
  private final Slice text = new Slice();
  private @Nullable Bytes decoded;
  private byte first = MISSING;
  private boolean plain;

  JsonValue() {}

  void set(byte[] bytes, int from, int to, boolean plain) {
    json.set(bytes, from, to);
    first = bytes[from];
    this.plain = plain;
  }

  void setMissing() {
    first = MISSING;
  }

  /** Null or missing, in which case there is no more to ask. */
  public boolean isNull() {
    return first == MISSING;
  }

  public boolean isString() {
    return first == '"';
  }

  public boolean isObject() {
    return first == '{';
  }

  public boolean isArray() {
    return first == '[';
  }

  /** The value as it is written. */
  public Slice json() {
    return json;
  }

  /**
   * The content of a string, or the compact JSON of anything else; null if that is not valid UTF-8.
   */
  public @Nullable Slice text() {
    if (isString()) {
      return plain ? text.set(json.array(), json.from() + 1, json.to() - 1) : decode();
    }
    return isObject() || isArray() ? decode() : json;
  }

  private @Nullable Slice decode() {
    if (decoded == null) {
      decoded = new Bytes();
    }
    decoded.clear();
    if (isString()) {
      JsonText.unescape(json.array(), json.from(), decoded);
    } else {
      JsonText.compact(json.array(), json.from(), json.to(), decoded);
    }
    return Utf8.isValid(text.set(decoded)) ? text : null;
  }
}
