package dev.hivespeedy.table;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.EmptyPeriodPolicy;
import dev.hivespeedy.api.MissingPartitionKeyPolicy;
import dev.hivespeedy.api.UnmatchedRecordPolicy;

/** How much bad data a period may have and still be committed. */
public record BadData(
    double maxRejectedRatio,
    int allowedRejects,
    DamagedFilePolicy damagedFile,
    EmptyPeriodPolicy emptyPeriod,
    UnmatchedRecordPolicy unmatchedRecord,
    MissingPartitionKeyPolicy missingPartitionKey) {
  /** Whether a period with this many rejects among this many records must be Held. */
  public boolean isExceededBy(long rejected, long records) {
    return rejected > allowedRejects && isAboveRatio(rejected, records);
  }

  public boolean isAboveRatio(long rejected, long records) {
    return rejected > 0 && (double) rejected / records > maxRejectedRatio;
  }
}
