package dev.hivespeedy.table;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.EmptyPeriodPolicy;
import dev.hivespeedy.api.MissingPartitionKeyPolicy;
import dev.hivespeedy.api.UnmatchedRecordPolicy;

/** How much bad data a period may hold and still be committed. */
public record BadData(
    double maxRejectedRatio,
    int allowedRejects,
    DamagedFilePolicy damagedFile,
    EmptyPeriodPolicy emptyPeriod,
    UnmatchedRecordPolicy unmatchedRecord,
    MissingPartitionKeyPolicy missingPartitionKey) {
  /** Whether so many rejects hold a period. */
  public boolean isExceededBy(long rejected, long records) {
    return rejected > allowedRejects && isAboveRatio(rejected, records);
  }

  public boolean isAboveRatio(long rejected, long records) {
    return rejected > 0 && (double) rejected / records > maxRejectedRatio;
  }
}
