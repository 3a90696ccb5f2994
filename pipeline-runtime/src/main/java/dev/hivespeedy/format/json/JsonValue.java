package dev.hivespeedy.format.json;

import dev.hivespeedy.format.bytes.Bytes;
import dev.hivespeedy.format.bytes.Slice;
import dev.hivespeedy.format.bytes.Utf8;
import org.jspecify.annotations.Nullable;

/** A movable view of a well-formed value inside a record. */
public final class JsonValue {
  /** The value of a path that the record does not have. */
  static final JsonValue MISSING = new JsonValue();

  /** The value of a path that leads into a string whose JSON is malformed. It has no text. */
  static final JsonValue IN_MALFORMED_JSON = new JsonValue();

  static {
    IN_MALFORMED_JSON.set(new byte[] {'!'}, 0, 1, false);
  }

  private final Slice json = new Slice();
  private final Slice text = new Slice();
  private @Nullable Bytes decoded;
  private byte first = 'n';
  private boolean plain;

  JsonValue() {}

  void set(byte[] bytes, int from, int to, boolean plain) {
    json.set(bytes, from, to);
    first = bytes[from];
    this.plain = plain;
  }

  /** Null or missing, in which case there is no more to ask. */
  public boolean isNull() {
    return first == 'n';
  }

  @SuppressWarnings("ReferenceEquality") // There is one such value.
  public boolean isMissing() {
    return this == MISSING;
  }

  public boolean isInMalformedJson() {
    return first == '!';
  }

  public boolean isEmptyString() {
    return isString() && json.length() == 2;
  }

  /** Whether it is {@code []} or {@code {}}. */
  public boolean isEmptyContainer() {
    if (!isObject() && !isArray()) {
      return false;
    }
    int i = json.from() + 1;
    while (JsonText.isBlank(json.array()[i])) {
      i++;
    }
    return i == json.to() - 1;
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
    if (isObject() || isArray()) {
      return decode();
    }
    return isInMalformedJson() ? null : json;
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

  /** After {@link #text} gave null: whether the cause is half of a UTF-16 surrogate pair. */
  public boolean hasLoneSurrogate() {
    return Utf8.hasSurrogate(text);
  }
}
