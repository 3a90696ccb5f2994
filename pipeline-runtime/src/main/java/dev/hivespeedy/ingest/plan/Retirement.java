package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.pipeline.FoundSuccess;
import dev.hivespeedy.pipeline.PeriodScope;
import dev.hivespeedy.pipeline.PipelineStores;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Finds out whether the planner may stop looking after one period. */
final class Retirement {
  private final PipelineStores stores;
  private boolean replacementDue;

  /** The history for which {@link #hasOutlivedItsLedger} was answered, and the answer. */
  private @Nullable PeriodHistory checked;

  private boolean outlived;

  Retirement(PipelineStores stores) {
    this.stores = stores;
  }

  boolean isDue(PeriodScope scope, PeriodLedger ledger, Instant now) {
    return !replacementDue
        && !scope.history().isHeldFor(HoldReason.RAW_FILES_REPLACED)
        && (scope.isRetired(now) || hasOutlivedItsLedger(scope, ledger, now));
  }

  /**
   * The files of a dropped late build came within the horizon. They get another build even if a
   * hold has outlasted the horizon meanwhile.
   */
  void dropped(Build build, PeriodHistory history) {
    replacementDue = build.rebuilds().isEmpty() && history.revision().isPresent();
  }

  /** The dropped build has its replacement, or a listing has shown that it needs none. */
  void nothingLeftToBuild() {
    replacementDue = false;
  }

  /**
   * Whether a lifecycle rule has deleted the records of an old period that still has its {@code
   * _SUCCESS}.
   */
  private boolean hasOutlivedItsLedger(PeriodScope scope, PeriodLedger ledger, Instant now) {
    PeriodHistory history = scope.history();
    if (history.nextVerdict() > 1 || history.isDamaged() || !scope.rebuilds().isEmpty()) {
      return false;
    }
    if (!outlived && !history.equals(checked)) {
      String folder = FileKeys.periodFolder(scope.table().partitioning(), scope.period());
      Instant horizon = now.minus(scope.table().lateFiles().horizon());
      outlived =
          FoundSuccess.read(stores, folder, ledger)
              .flatMap(FoundSuccess::unrecorded)
              .filter(success -> success.committedAt().isBefore(horizon))
              .isPresent();
      checked = history;
    }
    return outlived;
  }
}
