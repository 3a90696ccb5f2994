package dev.hivespeedy.api;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.time.temporal.ChronoUnit;

/** The length of a period. */
public enum Grain implements Labelled {
  @JsonProperty("Day")
  DAY(ChronoUnit.DAYS),
  @JsonProperty("Hour")
  HOUR(ChronoUnit.HOURS);

  private final ChronoUnit unit;

  Grain(ChronoUnit unit) {
    this.unit = unit;
  }

  public ChronoUnit unit() {
    return unit;
  }
}
