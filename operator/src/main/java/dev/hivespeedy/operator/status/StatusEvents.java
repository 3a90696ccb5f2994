package dev.hivespeedy.operator.status;

import static java.util.Objects.requireNonNullElse;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.JobStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.PendingPeriod;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.operator.lifecycle.TableEvent;
import dev.hivespeedy.operator.observed.ConditionType;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.observed.Reason;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** What a new status tells that the one before did not: one event a transition, none a pass. */
public final class StatusEvents {
  /** A backfill commits more periods than anyone reads events of. */
  private static final int MOST_COMMITS = 20;

  private StatusEvents() {}

  public static List<TableEvent> of(ObservedTable seen, HiveSpeedyTableStatus next) {
    HiveSpeedyTableStatus before = seen.status();
    return Stream.of(
            change(ConditionType.UP_TO_DATE, Reason.UPGRADING, Reason.UPGRADE_STALLED, before, next)
                .map(message -> new TableEvent(TableEvent.Kind.UPGRADE_STALLED, message)),
            change(ConditionType.SETTINGS_APPLIED, Reason.PENDING, Reason.APPLIED, before, next)
                .map(message -> new TableEvent(TableEvent.Kind.SETTINGS_APPLIED, message)),
            next.jobs().stream().flatMap(job -> savepoints(before, job)),
            commits(seen),
            next.periods().stream()
                .filter(period -> isNewlyHeld(before, period))
                .map(StatusEvents::hold))
        .flatMap(Function.identity())
        .toList();
  }

  /** The condition's message, if its reason has just gone from one to the other. */
  private static Stream<String> change(
      ConditionType type,
      Reason from,
      Reason to,
      HiveSpeedyTableStatus before,
      HiveSpeedyTableStatus next) {
    boolean changed =
        type.reasonIn(before).equals(Optional.of(from))
            && type.reasonIn(next).equals(Optional.of(to));
    return changed ? type.in(next).map(Condition::getMessage).stream() : Stream.empty();
  }

  private static Stream<TableEvent> savepoints(HiveSpeedyTableStatus before, JobStatus job) {
    Optional<JobStatus> was =
        before.jobs().stream().filter(each -> each.name().equals(job.name())).findFirst();
    Stream<TableEvent> taken =
        job.savepoints().stream()
            .filter(savepoint -> was.filter(old -> old.savepoints().contains(savepoint)).isEmpty())
            .map(
                savepoint ->
                    new TableEvent(
                        TableEvent.Kind.SAVEPOINT_TAKEN,
                        "The %s job took the savepoint %s"
                            .formatted(job.name(), savepoint.path())));
    Stream<TableEvent> failed =
        Stream.ofNullable(job.savepointError())
            .filter(error -> !was.map(JobStatus::savepointError).equals(Optional.of(error)))
            .map(
                error ->
                    new TableEvent(
                        TableEvent.Kind.SAVEPOINT_FAILED,
                        "A savepoint of the %s job failed: %s".formatted(job.name(), error)));
    return Stream.concat(taken, failed);
  }

  /** Those from before the resource was made are not its news. */
  private static Stream<TableEvent> commits(ObservedTable seen) {
    String told =
        requireNonNullElse(seen.status().lastCommitTime(), seen.metadata().getCreationTimestamp());
    return seen.watcher().answer().stream()
        .flatMap(status -> status.periods().stream())
        .filter(period -> period.committedAt() != null && period.committedAt().compareTo(told) > 0)
        .limit(MOST_COMMITS)
        .map(
            period ->
                new TableEvent(
                    TableEvent.Kind.COMMITTED,
                    "%s is committed: revision %d, %d rows, %d rejected"
                        .formatted(
                            period.period(), period.revision(), period.rows(), period.rejected()),
                    period.period()));
  }

  private static boolean isNewlyHeld(HiveSpeedyTableStatus before, PendingPeriod period) {
    return period.state() == PeriodState.HELD
        && before.periods().stream()
            .noneMatch(
                old ->
                    old.period().equals(period.period())
                        && old.state() == PeriodState.HELD
                        && old.holdReason() == period.holdReason());
  }

  private static TableEvent hold(PendingPeriod period) {
    return new TableEvent(
        TableEvent.Kind.HELD, period.period() + " is Held: " + period.reason(), period.period());
  }
}
