package dev.hivespeedy.operator.lifecycle;

import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.Move;
import dev.hivespeedy.operator.desired.Pipeline;
import dev.hivespeedy.operator.observed.ConditionType;
import dev.hivespeedy.operator.observed.Deployment;
import dev.hivespeedy.operator.observed.Seen;
import dev.hivespeedy.operator.observed.SeenJob;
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
public record Plan(Step convert, Step ingest, boolean awaitsTurn) {

  /** {@code turn} is asked only by a table that would use it at once. */
  public static Plan of(Pipeline pipeline, Seen seen, BooleanSupplier turn) {
    var convert = new JobLife(pipeline, seen, seen.convert());
    var ingest = new JobLife(pipeline, seen, seen.ingest());
    if (pipeline.isSuspended()) {
      return new Plan(convert.advance(Move.Kind.SUSPEND), ingest.advance(Move.Kind.SUSPEND), false);
    }
    List<JobLife> jobs = List.of(convert, ingest);
    boolean rollout = isRollout(jobs) && !hasLongBeenDown(pipeline, seen);
    boolean begun = jobs.stream().anyMatch(JobLife::isMoving);
    if (rollout
        && !begun
        && !(seen.jobs().stream().allMatch(SeenJob::isHealthy) && turn.getAsBoolean())) {
      return new Plan(convert.holdBack(), ingest.holdBack(), true);
    }
    Move.Kind upgrade = rollout ? Move.Kind.ROLLOUT : Move.Kind.UPGRADE;
    Step first = convert.advance(upgrade);
    boolean clear = hasArrived(first) || neverStarted(seen);
    return new Plan(first, clear ? ingest.advance(upgrade) : ingest.holdBack(), false);
  }

  /** Whether only the installation calls for an upgrade. */
  private static boolean isRollout(List<JobLife> jobs) {
    return jobs.stream().anyMatch(JobLife::isOutdated)
        && jobs.stream().noneMatch(JobLife::isAskedToStart);
  }

  /**
   * Such a table takes no turn: the upgrade may be its cure, and if it is not, the table would keep
   * the turn from all the others. A short fault does not count, since all tables may share it.
   */
  private static boolean hasLongBeenDown(Pipeline pipeline, Seen seen) {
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
        && step.move().filter(move -> move.kind() != Move.Kind.RESUME).isEmpty();
  }

  private static boolean neverStarted(Seen seen) {
    return seen.status().jobs().isEmpty()
        && seen.jobs().stream()
            .flatMap(job -> job.deployment().stream())
            .noneMatch(Deployment::isTakenUp);
  }

  public Step step(Job job) {
    return job == Job.CONVERT ? convert : ingest;
  }

  public Stream<Move> moves() {
    return Stream.of(convert, ingest).flatMap(step -> step.move().stream());
  }
}
