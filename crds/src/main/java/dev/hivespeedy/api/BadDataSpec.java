package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import org.jspecify.annotations.Nullable;

/** How much bad data a period may hold and still be committed. */
@Section
@Buildable
public record BadDataSpec(
    @JsonPropertyDescription(
            "The share of a period's rows that may be rejected: rejected / (rows + rejected + duplicates). Filtered records do not count. A period with a greater share is Held, unless the number of its rejects is within allowedRejects. Default: "
                + BadDataSpec.MAX_REJECTED_RATIO
                + ".")
        @Min(0)
        @Max(1)
        Double maxRejectedRatio,
    @JsonPropertyDescription(
            "What happens when a raw file cannot be read to its end. Hold keeps its period from being committed. Salvage takes the records that can be read. Default: Hold.")
        DamagedFilePolicy damagedFile,
    @JsonPropertyDescription(
            "What happens to a period that has no raw file, or whose records are all filtered out and lack a key that the filter reads. Hold keeps it from being committed. Commit writes its _SUCCESS with no rows. Default: Hold.")
        EmptyPeriodPolicy emptyPeriod,
    @JsonPropertyDescription(
            "The number of rejected records that a period may always have, even if their share is above maxRejectedRatio. Default: 0.")
        @Min(0)
        @Max(BadDataSpec.MOST_ALLOWED_REJECTS)
        Integer allowedRejects,
    @JsonPropertyDescription(
            "What happens to a record that has keys, but none that the table reads. Reject counts it as a rejected record. Keep writes a row of NULLs. Default: Reject.")
        UnmatchedRecordPolicy unmatchedRecord,
    @JsonPropertyDescription(
            "What happens while no record has ever had the key that a dynamic partition column reads, which suggests a mistake in its from. Hold keeps periods from being committed. Commit puts the rows in Hive's default partition. Default: Hold.")
        MissingPartitionKeyPolicy missingPartitionKey,
    @JsonPropertyDescription(
            "The folder for copies of rejected records, which may hold values that no column takes. It must be outside the table, its work location and the source. A period is committed only once its copies are made. Default: no copies are made, and speedy rejects reads the records from the raw files.")
        @Nullable String keepRecordsIn) {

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
