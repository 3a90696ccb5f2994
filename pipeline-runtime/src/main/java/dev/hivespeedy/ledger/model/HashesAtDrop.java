package dev.hivespeedy.ledger.model;

import com.fasterxml.jackson.annotation.JsonProperty;
import java.util.Optional;

/** What a dropped build means for its period's {@link HashFile}s. */
public enum HashesAtDrop {
  /** The build may have left hash files, which clean-up must look for. */
  @JsonProperty("left")
  LEFT,
  /** The build also found that a hash file of the committed revision is unusable. */
  @JsonProperty("lost")
  LOST;

  /**
   * Empty if the build did not de-duplicate.
   *
   * @param dropped empty if the build's records are lost
   */
  public static Optional<HashesAtDrop> of(Optional<LiveBuild> dropped) {
    if (dropped.filter(live -> live.build().deduplication().isEmpty()).isPresent()) {
      return Optional.empty();
    }
    return Optional.of(
        dropped.filter(live -> live.work().foundHashesLost()).isPresent() ? LOST : LEFT);
  }
}
