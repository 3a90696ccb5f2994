package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.SourceFolders;
import dev.hivespeedy.ledger.model.TableOrigin;
import dev.hivespeedy.pipeline.PeriodScope;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.RecordRules;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;

/**
 * When a period's builds begin, and when they are dropped. Pure.
 *
 * @param newEncoding that of a new full build; empty while the catalog has not answered
 * @param runStart when this ingest job started
 */
record BuildRules(
    PeriodScope scope,
    TableOrigin origin,
    SourceFolders source,
    PeriodSchedule schedule,
    Optional<Encoding> newEncoding,
    Instant runStart,
    Instant now) {

  private static final Set<HoldReason> CURED_BY_ANOTHER_BUILD =
      EnumSet.of(
          HoldReason.EMPTY_PERIOD,
          HoldReason.DAMAGED_FILE,
          HoldReason.TOO_MANY_REJECTS,
          HoldReason.TOO_MANY_PARTITIONS,
          HoldReason.MISSING_RAW_FILES,
          HoldReason.MISSING_PARTITION_KEY,
          HoldReason.CONVERSION_FAILING,
          HoldReason.CATALOG_MISMATCH);

  Table table() {
    return scope.table();
  }

  PeriodHistory history() {
    return scope.history();
  }

  /** A late build or a compaction reads the keys that its revision did. */
  RecordRules recordRules(Build.Kind kind) {
    return kind == Build.Kind.FULL
        ? table().recordRules()
        : origin
            .rulesOf(history().revision().orElseThrow().base(), table())
            .with(table().badData().unmatchedRecord());
  }

  /** The build to begin now, in a period that has no live one. */
  Optional<Build.Kind> toBegin(Findings findings) {
    if (history().needsFullBuild() || !scope.rebuilds().isEmpty()) {
      // With no file at all, the build is what the watcher holds or commits as an empty period.
      boolean due = schedule.waitIsOver(now) || !findings.waiting().isEmpty();
      return due ? Optional.of(Build.Kind.FULL) : Optional.empty();
    }
    if (!findings.listed() || table().lateFiles().policy() == LatePolicy.HOLD) {
      return Optional.empty();
    }
    if (hasOverwrites(findings)) {
      boolean due = mayRedo(history().revision().orElseThrow().base(), batchInterval());
      return due ? Optional.of(Build.Kind.FULL) : Optional.empty();
    }
    if (findings.coveredRemain()
        && new Compaction(table(), source, history()).isDue()
        && !scope.awaitsSpill()) {
      return Optional.of(Build.Kind.COMPACTION);
    }
    // With no file, the build's commit says that the last period to feed this one has been listed.
    boolean closing = scope.awaitsSpill() && !now.isBefore(table().lastWaitEnd(scope.period()));
    return closing || findings.waiting().stream().anyMatch(this::isDue)
        ? Optional.of(Build.Kind.LATE)
        : Optional.empty();
  }

  /** A run that ends leaves a folder that is still filling to a later run, for one revision. */
  private boolean isDue(String key) {
    return schedule.mode() == RunMode.CONTINUOUS || scheduleOf(key).waitIsOver(now);
  }

  /**
   * A later period's files may change until its wait ends, which is not worth a full build each
   * time.
   */
  private boolean hasOverwrites(Findings findings) {
    return findings.overwritten().stream()
        .map(this::scheduleOf)
        .anyMatch(folder -> folder.equals(schedule) || folder.waitIsOver(now));
  }

  private PeriodSchedule scheduleOf(String key) {
    return table().source().layout().periodOf(key).map(this::scheduleOf).orElse(schedule);
  }

  PeriodSchedule scheduleOf(Period period) {
    return PeriodSchedule.of(table(), period, schedule.mode());
  }

  /** The build is sealed once a listing begun at or after this moment has been admitted whole. */
  Instant sealAt(Build build, AdmittedFiles intake, Findings findings) {
    if (build.isFull()) {
      return schedule.fullSealAt(build, intake.lastNewFile());
    }
    Instant due =
        intake
            .oldest()
            .map(oldest -> scheduleOf(oldest.source()).lateSealAt(oldest.admittedAt()))
            .orElse(build.startedAt());
    // The full build that an overwrite calls for waits for this one.
    return hasOverwrites(findings)
        ? ObjectUtils.min(due, build.startedAt().plus(batchInterval()))
        : due;
  }

  /** Why the live build should make way for a new one, if it should. */
  Optional<String> toDrop(LiveBuild live, Findings findings, Instant trustedUntil) {
    return live.work()
        .doubt()
        .filter(
            doubt ->
                !history().keepsFailing()
                    || mayRedo(live.build(), trustedUntil.plus(batchInterval())))
        .or(() -> because(!source.equals(live.build().source()), "its source changed"))
        .or(
            () ->
                because(!scope.rebuilds().equals(live.build().rebuilds()), "its rebuilds changed"))
        .or(() -> scope.editSince(live.build(), origin.rulesOf(live.build(), table())))
        .or(() -> because(scope.isUnwanted(), "its period is before startFrom"))
        .or(() -> because(isOutdated(live, findings), "a raw file was overwritten"))
        .or(
            () ->
                because(
                    live.build().kind() == Build.Kind.COMPACTION && history().hold().isPresent(),
                    "a compaction is not worth a hold"))
        .or(() -> history().hold().flatMap(hold -> remedied(hold, live, findings)));
  }

  /**
   * The period owes its raw files as they were when the wait ended. A build begun since then has
   * read nothing older and is left to commit, so that overwrites cannot starve the period.
   */
  private boolean isOutdated(LiveBuild live, Findings findings) {
    Instant startedAt = live.build().startedAt();
    return !live.log().isSealed()
        && findings.overwritten().stream()
            .map(this::scheduleOf)
            .filter(folder -> startedAt.isBefore(folder.waitEnd()))
            .anyMatch(
                folder ->
                    folder.waitIsOver(now)
                        || (folder.equals(schedule) && mayRedo(live.build(), batchInterval())));
  }

  /** What changed that could let a Held period's next build do better. */
  private Optional<String> remedied(Hold hold, LiveBuild live, Findings findings) {
    // A run with --once would otherwise end before the convert job has tried the task again.
    if (hold.reason() == HoldReason.CONVERSION_FAILING
        && schedule.mode() == RunMode.ONCE
        && live.build().startedAt().isBefore(runStart)) {
      return Optional.of("its conversion failed in an earlier run");
    }
    if (!CURED_BY_ANOTHER_BUILD.contains(hold.reason())) {
      return Optional.empty();
    }
    Build build = live.build();
    int maxPartitions = table().partitioning().maxPartitions();
    boolean raised = live.log().overflow().filter(old -> old.limit() < maxPartitions).isPresent();
    boolean newColumns =
        build.isFull() && newEncoding.filter(it -> !it.equals(build.encoding())).isPresent();
    boolean newFiles =
        live.log().isSealed()
            && !findings.waiting().isEmpty()
            && (live.log().receipts().isEmpty() || mayRedo(build, batchInterval()));
    boolean changedFiles =
        (findings.deleted() || !findings.overwritten().isEmpty())
            && mayRedo(build, table().source().sweepInterval());
    return because(raised, "maxPartitions was raised")
        .or(() -> because(newColumns, "the columns changed"))
        .or(() -> because(newFiles || changedFiles, "its raw files changed"));
  }

  /** A file that never stops changing must neither keep the job busy nor keep it from ending. */
  private boolean mayRedo(Build build, Duration pause) {
    return mayRedo(build, build.startedAt().plus(pause));
  }

  private boolean mayRedo(Build build, Instant from) {
    return schedule.mode() == RunMode.ONCE
        ? build.startedAt().isBefore(runStart)
        : !now.isBefore(from);
  }

  private Duration batchInterval() {
    return table().lateFiles().batchInterval();
  }

  private static Optional<String> because(boolean holds, String reason) {
    return holds ? Optional.of(reason) : Optional.empty();
  }
}
