package dev.hivespeedy.table;

import dev.hivespeedy.api.BadDataSpec;
import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.EmptyPeriodPolicy;
import dev.hivespeedy.api.MissingPartitionKeyPolicy;
import dev.hivespeedy.api.UnmatchedRecordPolicy;
import org.jspecify.annotations.Nullable;

/**
 * How much bad data a period may have and still be committed.
 *
 * @param keepRecordsIn the folder for copies of rejected records, or null if none are made
 */
public record BadData(
    double maxRejectedRatio,
    int allowedRejects,
    DamagedFilePolicy damagedFile,
    EmptyPeriodPolicy emptyPeriod,
    UnmatchedRecordPolicy unmatchedRecord,
    MissingPartitionKeyPolicy missingPartitionKey,
    @Nullable Location keepRecordsIn) {
  /**
   * Whether a period with this many rejects among this many rows, rejects and duplicates must be
   * Held.
   */
  public boolean isExceededBy(long rejected, long records) {
    return rejected > allowedRejects && isAboveRatio(rejected, records);
  }

  public boolean isAboveRatio(long rejected, long records) {
    return rejected > 0 && (double) rejected / records > maxRejectedRatio;
  }

  static BadData read(BadDataSpec spec, @Nullable Location keepRecordsIn, Problems problems) {
    return new BadData(
        problems.number("spec.badData.maxRejectedRatio", spec.maxRejectedRatio(), 0, 1),
        problems.count(
            "spec.badData.allowedRejects",
            spec.allowedRejects(),
            0,
            BadDataSpec.MOST_ALLOWED_REJECTS),
        spec.damagedFile(),
        spec.emptyPeriod(),
        spec.unmatchedRecord(),
        spec.missingPartitionKey(),
        keepRecordsIn);
  }
}
