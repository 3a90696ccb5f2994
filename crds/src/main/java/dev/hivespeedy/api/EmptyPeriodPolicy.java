package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What becomes of a period with no raw file. */
public enum EmptyPeriodPolicy implements Labelled {
  @JsonProperty("Hold")
  HOLD,
  @JsonProperty("Commit")
  COMMIT
}
