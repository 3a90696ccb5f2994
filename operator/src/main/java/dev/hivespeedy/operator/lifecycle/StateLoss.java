package dev.hivespeedy.operator.lifecycle;

import dev.hivespeedy.operator.desired.JobTransition;
import dev.hivespeedy.operator.observed.Causes;
import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedJob;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * Tells when a job will never run again from the state that it has. Flink state only saves work, so
 * a wrong yes costs time and no row; a wrong no leaves the table down until a person acts.
 */
final class StateLoss {
  /** How Flink operators from 1.7 to 1.15 ask for a restore by hand. */
  private static final List<String> GIVEN_UP =
      List.of(
          "Manual restore required",
          "manual recovery required",
          "HA metadata not available",
          "HA metadata is not available");

  /** How Flink says that it cannot read a checkpoint, a savepoint or its own metadata. */
  private static final List<String> UNREADABLE =
      List.of(
          "Cannot find checkpoint or savepoint",
          "Cannot find meta data file",
          "Failed to rollback to checkpoint/savepoint",
          "Cannot map checkpoint/savepoint state",
          "in the checkpoint/savepoint",
          "unexpected magic number",
          "from state handle",
          "Could not recover job with job id",
          "FileNotFoundException: No such file or directory: s3",
          "Could not restore operator state backend");

  /** S3 is down or denies access, and the state may be whole behind that. */
  private static final List<String> OUT_OF_REACH =
      List.of(
          "SdkClientException", "AccessDenied", "Status Code: 403", "Status Code: 5", "java.net.");

  /** The ledger has turned the job away. Started anew, it would fight another run for the table. */
  private static final List<String> TURNED_AWAY =
      List.of("dev.hivespeedy.ledger.LedgerException", "suppresses job restarts");

  private StateLoss() {}

  /** Why the Flink operator could not carry any state over a move, if it could not. */
  static Optional<String> beforeMove(ObservedJob job, ObservedDeployment live) {
    if (live.isTakenUp() && !job.hasState()) {
      return Optional.of("it never reached a checkpoint");
    }
    return job.abandonedAt().map(time -> "its JobManager has given it up");
  }

  /** Why the job must start without state, if it must. */
  static Optional<String> of(
      ObservedJob job, ObservedDeployment live, Duration patience, Instant now) {
    if (live.isStopped() || live.isRefused()) {
      return Optional.empty();
    }
    Optional<Causes> proof = job.errors().filter(causes -> proves(causes, job)).findFirst();
    if (proof.isPresent()) {
      return proof.map(Causes::toString);
    }
    Instant longAgo = now.minus(patience);
    boolean hopeless =
        isStuck(live, longAgo) || isDead(job, live, longAgo) || crashesOnItsState(job, live);
    return hopeless ? job.trouble().map(ConditionState::message) : Optional.empty();
  }

  private static boolean proves(Causes causes, ObservedJob job) {
    return causes.mention(GIVEN_UP)
        || (job.hasState() && causes.mention(UNREADABLE) && !causes.mention(OUT_OF_REACH));
  }

  /** The Flink operator finds no way to stop the job for its move. */
  private static boolean isStuck(ObservedDeployment live, Instant longAgo) {
    return live.isYetToBeStopped()
        && (live.error().isPresent() || !live.isRunning())
        && live.stamp().move().filter(move -> move.since().isBefore(longAgo)).isPresent();
  }

  /** Nobody tries to run it any more, so even a fault that has passed keeps it down. */
  private static boolean isDead(ObservedJob job, ObservedDeployment live, Instant longAgo) {
    return live.failedAt().or(job::abandonedAt).filter(time -> time.isBefore(longAgo)).isPresent()
        && !job.vitals().isUnknown()
        && !mentions(job, TURNED_AWAY)
        && (!isUpgrading(live) || mentions(job, OUT_OF_REACH));
  }

  private static boolean crashesOnItsState(ObservedJob job, ObservedDeployment live) {
    return job.hasState()
        && job.pods().keepCrashing()
        && !isUpgrading(live)
        && !mentions(job, OUT_OF_REACH);
  }

  /** The new spec is then the likely cause, and going back needs the state. */
  private static boolean isUpgrading(ObservedDeployment live) {
    return live.stamp()
        .move()
        .map(JobTransition::kind)
        .filter(JobTransition.Kind::isUpgrade)
        .isPresent();
  }

  private static boolean mentions(ObservedJob job, List<String> phrases) {
    return job.errors().anyMatch(causes -> causes.mention(phrases));
  }
}
