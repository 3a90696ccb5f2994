package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What becomes of a record that has keys, none of which the table reads. */
public enum UnmatchedRecordPolicy implements Labelled {
  @JsonProperty("Reject")
  REJECT,
  @JsonProperty("Keep")
  KEEP
}
