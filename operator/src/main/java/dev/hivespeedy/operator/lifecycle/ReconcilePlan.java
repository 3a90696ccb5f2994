package dev.hivespeedy.operator.lifecycle;

import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.JobTransition;
import dev.hivespeedy.operator.observed.ConditionType;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import java.time.Instant;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * The next step of both jobs. The convert job is upgraded first, so that it never reads what a
 * newer ingest job wrote.
 *
 * @param awaitsTurn whether an upgrade is due but must wait for other tables
 */
public record ReconcilePlan(Step convert, Step ingest, boolean awaitsTurn) {

  /** Plans both jobs. It calls {@code takeTurn} only if a rollout would start at once. */
  public static ReconcilePlan of(
      DesiredPipeline pipeline, ObservedTable observed, BooleanSupplier takeTurn) {
    var convert = new JobLifecycle(pipeline, observed, observed.convert());
    var ingest = new JobLifecycle(pipeline, observed, observed.ingest());
    if (pipeline.isSuspended()) {
      return new ReconcilePlan(
          convert.advance(JobTransition.Kind.SUSPEND),
          ingest.advance(JobTransition.Kind.SUSPEND),
          false);
    }
    List<JobLifecycle> jobs = List.of(convert, ingest);
    boolean rollout = isRollout(jobs) && !hasLongBeenDown(pipeline, observed);
    boolean begun = jobs.stream().anyMatch(JobLifecycle::isInTransition);
    if (rollout
        && !begun
        && !(observed.jobs().stream().allMatch(ObservedJob::isHealthy)
            && takeTurn.getAsBoolean())) {
      return new ReconcilePlan(convert.holdBack(), ingest.holdBack(), true);
    }
    JobTransition.Kind upgrade = rollout ? JobTransition.Kind.ROLLOUT : JobTransition.Kind.UPGRADE;
    Step first = convert.advance(upgrade);
    boolean ingestMayFollow = hasLeftOldSpec(first) || neverStarted(observed);
    return new ReconcilePlan(
        first, ingestMayFollow ? ingest.advance(upgrade) : ingest.holdBack(), false);
  }

  /** Tells whether an upgrade is due only because the operator's defaults have changed. */
  private static boolean isRollout(List<JobLifecycle> jobs) {
    return jobs.stream().anyMatch(JobLifecycle::isOutdated)
        && jobs.stream().noneMatch(JobLifecycle::needsStartForTable);
  }

  /**
   * A table that has long been down is upgraded without taking a turn. The upgrade may fix it, and
   * if not, the table would block all the others. A short outage does not count, since it may hit
   * all tables at once.
   */
  private static boolean hasLongBeenDown(DesiredPipeline pipeline, ObservedTable observed) {
    Instant cutoff = observed.now().minus(pipeline.transitionTimeout());
    return observed.jobs().stream().anyMatch(job -> job.problem().isPresent())
        && ConditionType.READY
            .falseSince(observed.status())
            .filter(time -> time.isBefore(cutoff))
            .isPresent();
  }

  /** Tells whether no older version of the job still runs. That also holds while it resumes. */
  private static boolean hasLeftOldSpec(Step step) {
    return step instanceof Step.Apply
        && step.transition()
            .filter(transition -> transition.kind() != JobTransition.Kind.RESUME)
            .isEmpty();
  }

  private static boolean neverStarted(ObservedTable observed) {
    return observed.status().jobs().isEmpty()
        && observed.jobs().stream()
            .flatMap(job -> job.deployment().stream())
            .noneMatch(ObservedDeployment::wasReconciled);
  }

  public Step step(Job job) {
    return job == Job.CONVERT ? convert : ingest;
  }

  public Stream<JobTransition> transitions() {
    return Stream.of(convert, ingest).flatMap(step -> step.transition().stream());
  }
}
