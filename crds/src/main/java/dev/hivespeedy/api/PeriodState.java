package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How far a period has come. */
public enum PeriodState implements Labelled {
  @JsonProperty("Open")
  OPEN,
  @JsonProperty("Sealed")
  SEALED,
  @JsonProperty("Committed")
  COMMITTED,
  @JsonProperty("Held")
  HELD;

  @Override
  public String toString() {
    return label();
  }
}
