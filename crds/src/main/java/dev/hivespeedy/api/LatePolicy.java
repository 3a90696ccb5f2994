package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What becomes of a raw file that arrives after the seal. */
public enum LatePolicy implements Labelled {
  @JsonProperty("Append")
  APPEND,
  @JsonProperty("Hold")
  HOLD
}
