package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What becomes of a period while no record of the table has had a partition column's key. */
public enum MissingPartitionKeyPolicy implements Labelled {
  @JsonProperty("Hold")
  HOLD,
  @JsonProperty("Commit")
  COMMIT
}
