package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.SourceFolders;
import dev.hivespeedy.ledger.model.TableOrigin;
import dev.hivespeedy.pipeline.PeriodScope;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Everything besides the phase and the time that one decision about a period rests on.
 *
 * @param scope the table's settings, the period and its history in the ledger
 * @param newEncoding the encoding of a new full build. It is null until the catalog has answered
 * @param mayBegin false while too many newer periods are building
 * @param sweepDueSince a sweep is due if the last one began before this moment. It is null unless
 *     the period is at rest and takes turns with others
 * @param lastValidAt when the planner last saw the live build valid, or {@code Instant.EPOCH} if it
 *     never did
 */
record Observations(
    PeriodScope scope,
    TableOrigin origin,
    PeriodSchedule schedule,
    @Nullable Encoding newEncoding,
    RawFileStatus rawFiles,
    boolean mayBegin,
    @Nullable Instant sweepDueSince,
    Instant lastValidAt) {
  Table table() {
    return scope.table();
  }

  PeriodHistory history() {
    return scope.history();
  }

  boolean isHeld() {
    return history().hold().isPresent();
  }

  /** The folders that the resource names for the period now. */
  SourceFolders source() {
    return SourceFolders.of(table().source().layout(), scope.period());
  }

  /**
   * Whether an overwritten raw file calls for a full build. With event time, a file in a later
   * period's folder counts only once that period's wait is over, since it may change again.
   */
  boolean needsRebuildForOverwrite(Instant now) {
    return rawFiles.overwritten().stream()
        .map(schedule::ofPeriodThatAwaits)
        .anyMatch(folder -> folder.period().equals(scope.period()) || folder.waitIsOver(now));
  }
}
