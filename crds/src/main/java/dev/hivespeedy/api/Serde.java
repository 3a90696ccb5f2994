package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The Hive SerDe of an RCFile, which stores values in binary or as text. */
public enum Serde implements Labelled {
  @JsonProperty("LazyBinaryColumnar")
  LAZY_BINARY_COLUMNAR,
  @JsonProperty("Columnar")
  COLUMNAR
}
