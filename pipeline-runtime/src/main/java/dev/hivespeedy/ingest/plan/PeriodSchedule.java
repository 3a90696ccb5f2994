package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.table.LateFiles;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import org.apache.commons.lang3.ObjectUtils;

/**
 * The deadlines of one period. This is also the only place where a period's handling depends on the
 * {@link RunMode}: a run with {@code --once} never waits for a batch or for a retry.
 *
 * @param runStart when this ingest job started
 */
record PeriodSchedule(Table table, Period period, RunMode mode, Instant runStart) {
  Instant end() {
    return table.partitioning().calendar().end(period);
  }

  Instant waitEnd() {
    return table.waitEnd(period);
  }

  /**
   * When the wait ends at the latest, since {@code quietFor} can prolong it up to {@code maxWait}.
   */
  Instant latestWaitEnd() {
    return table.lateFiles().quietFor().isZero()
        ? waitEnd()
        : end().plus(table.lateFiles().maxWait());
  }

  boolean waitIsOver(Instant now) {
    return !now.isBefore(waitEnd());
  }

  PeriodSchedule of(Period other) {
    return new PeriodSchedule(table, other, mode, runStart);
  }

  /**
   * The schedule of the period whose folder holds this raw file. Without event time, that is always
   * this period.
   */
  PeriodSchedule ofFolderHolding(String key) {
    return table.partitioning().eventTime() == null
        ? this
        : table.source().layout().periodOf(key).map(this::of).orElse(this);
  }

  /**
   * The schedule whose wait decides when this raw file is due: that of a later period if the file
   * lies in its folder, and otherwise this one.
   */
  PeriodSchedule ofPeriodThatAwaits(String key) {
    return of(PeriodFeeds.waitsWith(ofFolderHolding(key).period, period));
  }

  /**
   * When a full build may be sealed: after the wait, and after {@code quietFor} up to {@code
   * maxWait}.
   */
  Instant fullSealAt(Build build, Instant lastNewFile) {
    LateFiles late = table.lateFiles();
    Instant quiet = late.quietFor().isZero() ? end() : lastNewFile.plus(late.quietFor());
    return ObjectUtils.max(
        waitEnd(), ObjectUtils.min(quiet, end().plus(late.maxWait())), build.startedAt());
  }

  /**
   * When a late build may be sealed that got its first file from this period's folder at {@code
   * admittedAt}. A folder whose wait is not over is still filling, so the build waits for that.
   */
  Instant lateSealAt(Instant admittedAt) {
    if (mode == RunMode.ONCE) {
      return admittedAt;
    }
    return admittedAt.isBefore(waitEnd())
        ? waitEnd()
        : admittedAt.plus(table.lateFiles().batchInterval());
  }

  /**
   * Whether a file in this period's folder may begin a late build. A run with {@code --once} leaves
   * a folder that is still filling to a later run, which adds it in one revision.
   */
  boolean mayBeginLateBuild(Instant now) {
    return mode == RunMode.CONTINUOUS || waitIsOver(now);
  }

  /** Whether a late build that gathers files from this period's folder has long to go. */
  boolean isStillFilling(Instant now) {
    return mode == RunMode.CONTINUOUS && now.isBefore(end());
  }

  /**
   * Whether a build may be replaced by another attempt. The limit keeps a file that never stops
   * changing from keeping the job busy, and a run with {@code --once} from ending.
   */
  boolean mayReplace(Build build, Instant notBefore, Instant now) {
    return mode == RunMode.ONCE ? build.startedAt().isBefore(runStart) : !now.isBefore(notBefore);
  }

  /** As {@link #mayReplace}, for at most one attempt in each {@code batchInterval}. */
  boolean mayReplaceAfterBatch(Build build, Instant now) {
    return mayReplace(build, build.startedAt().plus(table.lateFiles().batchInterval()), now);
  }
}
