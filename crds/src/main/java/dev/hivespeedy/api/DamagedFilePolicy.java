package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;

/** What becomes of a period with a raw file that cannot be read to its end. */
public enum DamagedFilePolicy implements Labelled {
  @JsonProperty("Hold")
  HOLD,
  @JsonProperty("Salvage")
  SALVAGE
}
