package dev.hivespeedy.table;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.EmptyPeriodPolicy;

/** How much bad data a period may hold and still be committed. */
public record BadData(
    double maxRejectedRatio, DamagedFilePolicy damagedFile, EmptyPeriodPolicy emptyPeriod) {
  public boolean isExceededBy(long rejected, long records) {
    return rejected > 0 && (double) rejected / records > maxRejectedRatio;
  }
}
