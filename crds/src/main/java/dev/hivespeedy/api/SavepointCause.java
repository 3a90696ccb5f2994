package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Why a savepoint was taken. */
public enum SavepointCause implements Labelled {
  @JsonProperty("Interval")
  INTERVAL,
  @JsonProperty("Trigger")
  TRIGGER,
  /** The job was stopped, for an upgrade or by {@code suspend}. */
  @JsonProperty("Stop")
  STOP
}
