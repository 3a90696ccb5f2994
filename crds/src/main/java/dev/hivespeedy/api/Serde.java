package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How an RCFile holds its cells. */
public enum Serde implements Labelled {
  @JsonProperty("LazyBinaryColumnar")
  LAZY_BINARY_COLUMNAR,
  @JsonProperty("Columnar")
  COLUMNAR
}
