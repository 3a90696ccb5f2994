package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.table.LateFiles;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import org.apache.commons.lang3.ObjectUtils;

/** When things are due for one period. */
record PeriodSchedule(Instant end, Instant waitEnd, LateFiles lateFiles, RunMode mode) {

  static PeriodSchedule of(Table table, Period period, RunMode mode) {
    return new PeriodSchedule(
        table.partitioning().calendar().end(period),
        table.waitEnd(period),
        table.lateFiles(),
        mode);
  }

  boolean waitIsOver(Instant now) {
    return !now.isBefore(waitEnd());
  }

  /** A late build's, if this is the schedule of the oldest folder that it has a file from. */
  Instant lateSealAt(Instant admittedAt) {
    if (mode == RunMode.ONCE) {
      return admittedAt;
    }
    // Until then, the folder is not late but still filling.
    return admittedAt.isBefore(waitEnd) ? waitEnd : admittedAt.plus(lateFiles.batchInterval());
  }

  /** A full build's. */
  Instant fullSealAt(Build build, Instant lastNewFile) {

    Instant quiet = lateFiles.quietFor().isZero() ? end : lastNewFile.plus(lateFiles.quietFor());
    Instant patience = ObjectUtils.min(quiet, end.plus(lateFiles.maxWait()));
    return ObjectUtils.max(waitEnd, patience, build.startedAt());
  }
}
