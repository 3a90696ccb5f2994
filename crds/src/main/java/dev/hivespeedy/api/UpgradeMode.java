package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** How a job's state is carried over a restart for a change. */
public enum UpgradeMode implements Labelled {
  @JsonProperty("Savepoint")
  SAVEPOINT,
  @JsonProperty("LastState")
  LAST_STATE,
  @JsonProperty("Stateless")
  STATELESS
}
