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
 * The next step of both jobs. Convert moves first, so that it never reads what a newer ingest
 * wrote.
 *
 * @param awaitsTurn whether an upgrade is due that must wait for other tables
 */
public record ReconcilePlan(Step convert, Step ingest, boolean awaitsTurn) {

  /** {@code turn} is asked only by a table that would use it at once. */
  public static ReconcilePlan of(
      DesiredPipeline pipeline, ObservedTable seen, BooleanSupplier turn) {
    var convert = new JobLifecycle(pipeline, seen, seen.convert());
    var ingest = new JobLifecycle(pipeline, seen, seen.ingest());
    if (pipeline.isSuspended()) {
      return new ReconcilePlan(
          convert.advance(JobTransition.Kind.SUSPEND),
          ingest.advance(JobTransition.Kind.SUSPEND),
          false);
    }
    List<JobLifecycle> jobs = List.of(convert, ingest);
    boolean rollout = isRollout(jobs) && !hasLongBeenDown(pipeline, seen);
    boolean begun = jobs.stream().anyMatch(JobLifecycle::isMoving);
    if (rollout
        && !begun
        && !(seen.jobs().stream().allMatch(ObservedJob::isHealthy) && turn.getAsBoolean())) {
      return new ReconcilePlan(convert.holdBack(), ingest.holdBack(), true);
    }
    JobTransition.Kind upgrade = rollout ? JobTransition.Kind.ROLLOUT : JobTransition.Kind.UPGRADE;
    Step first = convert.advance(upgrade);
    boolean clear = hasArrived(first) || neverStarted(seen);
    return new ReconcilePlan(first, clear ? ingest.advance(upgrade) : ingest.holdBack(), false);
  }

  /** Whether only the installation calls for an upgrade. */
  private static boolean isRollout(List<JobLifecycle> jobs) {
    return jobs.stream().anyMatch(JobLifecycle::isOutdated)
        && jobs.stream().noneMatch(JobLifecycle::isAskedToStart);
  }

  /**
   * Such a table takes no turn: the upgrade may be its cure, and if it is not, the table would keep
   * the turn from all the others. A short fault does not count, since all tables may share it.
   */
  private static boolean hasLongBeenDown(DesiredPipeline pipeline, ObservedTable seen) {
    Instant longAgo = seen.now().minus(pipeline.patience());
    return seen.jobs().stream().anyMatch(job -> job.trouble().isPresent())
        && ConditionType.READY
            .falseSince(seen.status())
            .filter(time -> time.isBefore(longAgo))
            .isPresent();
  }

  /** A job that resumes has no older self still running. */
  private static boolean hasArrived(Step step) {
    return step instanceof Step.Apply
        && step.move().filter(move -> move.kind() != JobTransition.Kind.RESUME).isEmpty();
  }

  private static boolean neverStarted(ObservedTable seen) {
    return seen.status().jobs().isEmpty()
        && seen.jobs().stream()
            .flatMap(job -> job.deployment().stream())
            .noneMatch(ObservedDeployment::isTakenUp);
  }

  public Step step(Job job) {
    return job == Job.CONVERT ? convert : ingest;
  }

  public Stream<JobTransition> moves() {
    return Stream.of(convert, ingest).flatMap(step -> step.move().stream());
  }
}
