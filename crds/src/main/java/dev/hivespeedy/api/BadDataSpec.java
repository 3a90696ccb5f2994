package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;

/** How much bad data a period may hold and still be committed. */
@Section
@Buildable
public record BadDataSpec(
    @JsonPropertyDescription(
            "A period with a greater share of rejected records is Held, unless they are within allowedRejects. Default: "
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
        EmptyPeriodPolicy emptyPeriod,
    @JsonPropertyDescription(
            "This many rejects never hold a period, whatever their share. Default: 0.")
        @Min(0)
        @Max(BadDataSpec.MOST_ALLOWED_REJECTS)
        Integer allowedRejects,
    @JsonPropertyDescription(
            "With Reject, a record that has keys, none of which the table reads, is a reject; Keep makes it a row of NULLs. Default: Reject.")
        UnmatchedRecordPolicy unmatchedRecord,
    @JsonPropertyDescription(
            "With Hold, periods are Held until some record has had the key of each dynamic partition column; Commit puts their rows in the default partition. Default: Hold.")
        MissingPartitionKeyPolicy missingPartitionKey) {

  public static final int MOST_ALLOWED_REJECTS = 1_000_000_000;
  private static final double MAX_REJECTED_RATIO = 0.001;

  public BadDataSpec {
    maxRejectedRatio = requireNonNullElse(maxRejectedRatio, MAX_REJECTED_RATIO);
    damagedFile = requireNonNullElse(damagedFile, DamagedFilePolicy.HOLD);
    emptyPeriod = requireNonNullElse(emptyPeriod, EmptyPeriodPolicy.HOLD);
    allowedRejects = requireNonNullElse(allowedRejects, 0);
    unmatchedRecord = requireNonNullElse(unmatchedRecord, UnmatchedRecordPolicy.REJECT);
    missingPartitionKey = requireNonNullElse(missingPartitionKey, MissingPartitionKeyPolicy.HOLD);
  }
}
