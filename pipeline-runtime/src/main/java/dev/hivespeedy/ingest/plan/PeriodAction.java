package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.RecordRules;
import java.time.Instant;
import java.util.List;

/** One thing that {@link PeriodDecision} asks {@link PeriodPlanner} to do. */
sealed interface PeriodAction {
  /**
   * Writes the start of a new build to the ledger, where the convert job and the watcher find it.
   */
  record BeginBuild(Build.Kind kind, Encoding encoding, RecordRules rules)
      implements PeriodAction {}

  /** Adds waiting raw files to the live build, as many as it has room for, and has them read. */
  record AdmitFiles() implements PeriodAction {}

  /** Notes which files are being read at the period's end. The flush follows once they are read. */
  record PrepareFlush() implements PeriodAction {}

  /** Has the writers roll their staged files, so that these are converted during the wait. */
  record Flush() implements PeriodAction {}

  /** Ends the live build's input. It has every raw file that existed at {@code asOf}. */
  record Seal(Instant asOf) implements PeriodAction {}

  /** Writes to the ledger that a build will never be committed. */
  record DropBuild(int build, String reason) implements PeriodAction {}

  /** Starts a listing of the period's raw files. */
  record Sweep() implements PeriodAction {}

  /** Records late files that {@code lateFiles.policy: Hold} keeps out of the table. */
  record SetAside(List<String> keys) implements PeriodAction {}

  /** Records the notified files of a retired period that are not in the table. */
  record SetAsideNotified() implements PeriodAction {}

  /** Holds the period for a cause that only the planner can see. */
  record PlaceHold(Hold hold) implements PeriodAction {}

  /** Ends a hold that the planner placed. */
  record ReleaseHold() implements PeriodAction {}
}
