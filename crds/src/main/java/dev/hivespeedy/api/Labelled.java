package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** An enum constant that users know by the name in its {@code @JsonProperty}, such as RCFile. */
public interface Labelled {
  String name();

  /** The name in YAML, JSON and messages. */
  default String label() {
    try {
      return getClass().getField(name()).getAnnotation(JsonProperty.class).value();
    } catch (NoSuchFieldException e) {
      throw new IllegalStateException(getClass() + " is not a plain enum", e);
    }
  }
}
