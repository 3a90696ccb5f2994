package dev.hivespeedy.operator.status;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.JobStatus;
import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.lifecycle.ReconcilePlan;
import dev.hivespeedy.operator.lifecycle.Savepoints;
import dev.hivespeedy.operator.lifecycle.Step;
import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.ConditionType;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.table.Objective;
import io.fabric8.kubernetes.api.model.Condition;
import io.fabric8.kubernetes.api.model.ConditionBuilder;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Builds a table's status. It holds no running counts and no time of observation, so it changes
 * only when something has happened.
 */
public final class Statuses {
  private static final int LONGEST_MESSAGE = 32_000;

  private Statuses() {}

  /** Of a table for which {@code plan} has been carried out. */
  public static HiveSpeedyTableStatus of(
      DesiredPipeline pipeline,
      ObservedTable seen,
      ReconcilePlan plan,
      ConditionState networkPolicy) {
    var readiness = new Readiness(pipeline, seen, plan);
    return status(
        Stream.of(
            next(ConditionType.READY, seen, readiness.ready()),
            next(ConditionType.UP_TO_DATE, seen, Optional.of(readiness.upToDate())),
            next(ConditionType.SETTINGS_APPLIED, seen, readiness.settings()),
            next(ConditionType.NETWORK_POLICY_READY, seen, Optional.of(networkPolicy))),
        Periods.of(seen, Optional.of(Objective.of(pipeline.table()))),
        seen.jobs().stream().flatMap(job -> job(pipeline, seen, plan, job).stream()).toList());
  }

  /** Of a table whose spec is not acted on. Its periods are still followed. */
  public static HiveSpeedyTableStatus refused(
      ObservedTable seen, Optional<Objective> objective, ConditionState why) {
    ConditionState brief = new ConditionState(why.reason(), "See the condition Ready.");
    return status(
        Arrays.stream(ConditionType.values())
            .map(type -> next(type, seen, Optional.of(type == ConditionType.READY ? why : brief))),
        Periods.of(seen, objective),
        seen.status().jobs());
  }

  private static HiveSpeedyTableStatus status(
      Stream<Optional<Condition>> found, Periods periods, List<JobStatus> jobs) {
    List<Condition> conditions = found.flatMap(Optional::stream).toList();
    return new HiveSpeedyTableStatus(
        // Tools such as Argo CD trust Ready as soon as this has caught up.
        conditions.stream().mapToLong(Condition::getObservedGeneration).findFirst().orElse(0),
        conditions,
        periods.lastCommitted(),
        periods.latency(),
        periods.lastCommitTime(),
        periods.due(),
        periods.held(),
        periods.pending(),
        jobs);
  }

  /** Without a finding it stays as it was, and goes on naming the generation that it describes. */
  private static Optional<Condition> next(
      ConditionType type, ObservedTable seen, Optional<ConditionState> finding) {
    return finding.map(found -> condition(type, seen, found)).or(() -> type.in(seen.status()));
  }

  private static Condition condition(
      ConditionType type, ObservedTable seen, ConditionState finding) {
    String status = finding.reason().isGood() ? "True" : "False";
    return new ConditionBuilder()
        .withType(type.word())
        .withStatus(status)
        .withReason(finding.reason().word())
        .withMessage(Messages.fit(finding.message(), LONGEST_MESSAGE))
        .withObservedGeneration(seen.metadata().getGeneration())
        .withLastTransitionTime(
            type.in(seen.status())
                .filter(old -> status.equals(old.getStatus()))
                .map(Condition::getLastTransitionTime)
                .orElse(seen.now().truncatedTo(ChronoUnit.SECONDS).toString()))
        .build();
  }

  private static Optional<JobStatus> job(
      DesiredPipeline pipeline, ObservedTable seen, ReconcilePlan plan, ObservedJob job) {
    Optional<JobStatus> before = seen.history(job.job());
    Optional<ObservedDeployment> started = job.deployment().filter(ObservedDeployment::isTakenUp);
    if (before.isEmpty() && started.isEmpty()) {
      return Optional.empty();
    }
    Optional<String> asked = pipeline.savepointToRestore(job.job());
    boolean restored =
        asked.equals(before.map(JobStatus::restoredFrom))
            || asked.equals(started.flatMap(ObservedDeployment::initialSavepoint));
    Optional<String> recoveringFrom =
        plan.step(job.job()) instanceof Step.Remove remove
            ? remove.savepoint()
            : before.map(JobStatus::recoveringFrom).filter(path -> !job.isHealthy());
    return Optional.of(
        new JobStatus(
            job.job().word(),
            job.name(),
            Savepoints.of(pipeline, seen, job).kept(),
            restored ? asked.orElse(null) : null,
            recoveringFrom.orElse(null),
            job.vitals()
                .answer()
                .map(
                    vitals ->
                        vitals.savepointError().map(error -> Messages.fit(error, Messages.SHORT)))
                .orElse(before.map(JobStatus::savepointError))
                .orElse(null)));
  }
}
