package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** The state of a period, as users see it. */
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
