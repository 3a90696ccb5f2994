package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;

/** How much bad data a period may hold and still be committed. */
@Section
public record BadDataSpec(
    @JsonPropertyDescription(
            "A period with a greater share of rejected records is Held. Default: "
                + BadDataSpec.MAX_REJECTED_RATIO
                + ".")
        @Min(0)
        @Max(1)
        Double maxRejectedRatio,
    @JsonPropertyDescription(
            "With Hold, a damaged raw file holds its period; Salvage takes its readable records. "
                + "Default: Hold.")
        DamagedFilePolicy damagedFile,
    @JsonPropertyDescription(
            "With Hold, a period with no raw file is Held; Commit gives it its _SUCCESS. Default: Hold.")
        EmptyPeriodPolicy emptyPeriod) {

  private static final double MAX_REJECTED_RATIO = 0.001;

  public BadDataSpec {
    maxRejectedRatio = requireNonNullElse(maxRejectedRatio, MAX_REJECTED_RATIO);
    damagedFile = requireNonNullElse(damagedFile, DamagedFilePolicy.HOLD);
    emptyPeriod = requireNonNullElse(emptyPeriod, EmptyPeriodPolicy.HOLD);
  }
}
