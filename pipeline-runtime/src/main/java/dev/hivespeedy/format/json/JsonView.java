package dev.hivespeedy.format.json;

import dev.hivespeedy.format.bytes.Slice;

/** Presents JSON that is known to be well-formed as a value. One thread. */
public final class JsonView {
  private final JsonValue value = new JsonValue();

  /** The value is valid until the next call. The JSON has no blanks around it. */
  public JsonValue of(Slice json) {
    value.set(json.array(), json.from(), json.to(), false);
    return value;
  }
}
