package dev.hivespeedy.operator.lifecycle;

import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.Move;
import dev.hivespeedy.operator.desired.Pipeline;
import dev.hivespeedy.operator.observed.Deployment;
import dev.hivespeedy.operator.observed.Seen;
import dev.hivespeedy.operator.observed.SeenJob;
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
    boolean rollout = isRollout(List.of(convert, ingest), seen);
    if (rollout && !(seen.jobs().stream().allMatch(SeenJob::isHealthy) && turn.getAsBoolean())) {
      return new Plan(convert.holdBack(), ingest.holdBack(), true);
    }
    Move.Kind upgrade = rollout ? Move.Kind.ROLLOUT : Move.Kind.UPGRADE;
    Step first = convert.advance(upgrade);
    boolean clear = hasArrived(first) || neverStarted(seen);
    return new Plan(first, clear ? ingest.advance(upgrade) : ingest.holdBack(), false);
  }

  /**
   * Whether only the installation calls for an upgrade. A table in trouble takes no turn: the
   * upgrade may be its cure, and if it is not, the table would keep the turn from all the others.
   */
  private static boolean isRollout(List<JobLife> jobs, Seen seen) {
    return jobs.stream().anyMatch(JobLife::isOutdated)
        && jobs.stream().noneMatch(JobLife::isAskedToRestart)
        && seen.jobs().stream().allMatch(job -> job.trouble().isEmpty());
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
