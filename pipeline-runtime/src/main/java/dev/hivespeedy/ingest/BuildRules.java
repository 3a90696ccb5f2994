package dev.hivespeedy.ingest;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.ledger.Build;
import dev.hivespeedy.ledger.History;
import dev.hivespeedy.ledger.Hold;
import dev.hivespeedy.ledger.LiveBuild;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Rebuild;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * When a period's builds begin, and when they are dropped. Pure.
 *
 * @param first the first period that is ours without a rebuild
 */
record BuildRules(
    Table table, Period period, Period first, History history, Schedule schedule, Instant now) {

  /** The rebuilds that name this period and that no commit has satisfied. */
  List<String> rebuilds() {
    return table.rebuilds().stream()
        .filter(rebuild -> rebuild.covers(period))
        .map(Rebuild::name)
        .filter(name -> !history.hasRebuilt(name))
        .toList();
  }

  /** Nothing but a new rebuild could give the period another build. */
  boolean isRetired() {
    boolean notOurs = period.compareTo(first) < 0 && history.revision().isEmpty();
    return rebuilds().isEmpty() && (notOurs || history.isBeyond(table.lateFiles().horizon(), now));
  }

  /** The build to begin now, in a period that has no live one. */
  Optional<Build.Kind> toBegin(Findings findings) {
    if (history.needsFullBuild() || !rebuilds().isEmpty()) {
      // With no file at all, the build is what the watcher holds or commits as an empty period.
      boolean due = schedule.waitIsOver(now) || !findings.waiting().isEmpty();
      return due ? Optional.of(Build.Kind.FULL) : Optional.empty();
    }
    if (!findings.listed() || table.lateFiles().policy() == LatePolicy.HOLD) {
      return Optional.empty();
    }
    if (!findings.overwritten().isEmpty()) {
      boolean due = isBatchOver(history.revision().orElseThrow().committedAt());
      return due ? Optional.of(Build.Kind.FULL) : Optional.empty();
    }
    return findings.waiting().isEmpty() ? Optional.empty() : Optional.of(Build.Kind.LATE);
  }

  /** Why the live build should make way for a new one, if it should. */
  Optional<String> toDrop(LiveBuild live, Findings findings) {
    return live.work()
        .doubt()
        .or(() -> because(!rebuilds().equals(live.build().rebuilds()), "its rebuilds changed"))
        .or(() -> because(isOutdated(live, findings), "a raw file was overwritten"))
        .or(() -> history.hold().flatMap(hold -> remedied(hold, live, findings)));
  }

  /**
   * The period owes its raw files as they were when the wait ended. A build begun since then has
   * read nothing older and is left to commit, so that overwrites cannot starve the period.
   */
  private boolean isOutdated(LiveBuild live, Findings findings) {
    Instant startedAt = live.build().startedAt();
    return !findings.overwritten().isEmpty()
        && !live.log().isSealed()
        && startedAt.isBefore(schedule.waitEnd())
        && (schedule.waitIsOver(now) || isBatchOver(startedAt));
  }

  /** What changed that could let a Held period's next build do better. */
  private Optional<String> remedied(Hold hold, LiveBuild live, Findings findings) {
    if (hold.reason() == HoldReason.FOREIGN_FILES
        || hold.reason() == HoldReason.MISSING_TABLE_FILES) {
      return Optional.empty(); // The build itself is sound.
    }
    Build build = live.build();
    int maxPartitions = table.partitioning().maxPartitions();
    boolean raised = live.log().overflow().filter(old -> old.limit() < maxPartitions).isPresent();
    boolean newColumns = build.isFull() && !build.encoding().equals(table.encoding());
    boolean newFiles =
        live.log().isSealed()
            && !findings.waiting().isEmpty()
            && (live.log().receipts().isEmpty() || isBatchOver(build.startedAt()));
    boolean changedFiles = findings.deleted() || !findings.overwritten().isEmpty();
    return because(raised, "maxPartitions was raised")
        .or(() -> because(newColumns, "the columns changed"))
        .or(() -> because(newFiles || changedFiles, "its raw files changed"));
  }

  private boolean isBatchOver(Instant start) {
    return !now.isBefore(schedule.batchEnd(start));
  }

  private static Optional<String> because(boolean holds, String reason) {
    return holds ? Optional.of(reason) : Optional.empty();
  }
}
