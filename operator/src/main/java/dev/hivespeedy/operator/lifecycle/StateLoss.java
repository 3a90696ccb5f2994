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
 * Detects that a job can never run again from its state. Flink state only saves work, so a false
 * alarm costs time but no rows. A missed case leaves the table down until a person acts.
 */
final class StateLoss {
  /** The phrases with which Flink operators 1.7 to 1.15 ask for a manual restore. */
  private static final List<String> MANUAL_RESTORE =
      List.of(
          "Manual restore required",
          "manual recovery required",
          "HA metadata not available",
          "HA metadata is not available");

  /** The phrases with which Flink reports an unreadable checkpoint, savepoint or metadata file. */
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

  /** The phrases that show S3 to be down or to deny access. The state may then be intact. */
  private static final List<String> S3_UNAVAILABLE =
      List.of(
          "SdkClientException", "AccessDenied", "Status Code: 403", "Status Code: 5", "java.net.");

  /** Signs that the ledger rejected the job. A restart would compete with another pipeline. */
  private static final List<String> REJECTED_BY_LEDGER =
      List.of("dev.hivespeedy.ledger.LedgerException", "suppresses job restarts");

  private StateLoss() {}

  /** Returns why no state could be carried through a transition, or empty if it could. */
  static Optional<String> beforeTransition(ObservedJob job, ObservedDeployment live) {
    if (live.wasReconciled() && !job.hasState()) {
      return Optional.of("it never reached a checkpoint");
    }
    return job.abandonedAt().map(time -> "its JobManager restarted without it");
  }

  /** Returns why the job must start without state, or empty if it need not. */
  static Optional<String> of(
      ObservedJob job, ObservedDeployment live, Duration transitionTimeout, Instant now) {
    if (live.isStopped() || live.isRefused()) {
      return Optional.empty();
    }
    Optional<Causes> proof = job.errors().filter(causes -> proves(causes, job)).findFirst();
    if (proof.isPresent()) {
      return proof.map(Causes::toString);
    }
    Instant cutoff = now.minus(transitionTimeout);
    boolean hopeless =
        isStuck(live, cutoff) || isDead(job, live, cutoff) || crashesOnItsState(job, live);
    return hopeless ? job.problem().map(ConditionState::message) : Optional.empty();
  }

  private static boolean proves(Causes causes, ObservedJob job) {
    return causes.mention(MANUAL_RESTORE)
        || (job.hasState() && causes.mention(UNREADABLE) && !causes.mention(S3_UNAVAILABLE));
  }

  /** Tells whether the Flink operator has tried too long to stop the job for its transition. */
  private static boolean isStuck(ObservedDeployment live, Instant cutoff) {
    return live.runsOldSpec()
        && (live.error().isPresent() || !live.isRunning())
        && live.annotations()
            .transition()
            .filter(transition -> transition.since().isBefore(cutoff))
            .isPresent();
  }

  /** Tells whether nothing restarts the job any more, so that it stays down after a fault. */
  private static boolean isDead(ObservedJob job, ObservedDeployment live, Instant cutoff) {
    return live.failedAt().or(job::abandonedAt).filter(time -> time.isBefore(cutoff)).isPresent()
        && !job.health().isUnknown()
        && !mentions(job, REJECTED_BY_LEDGER)
        && (!isUpgrading(live) || mentions(job, S3_UNAVAILABLE));
  }

  private static boolean crashesOnItsState(ObservedJob job, ObservedDeployment live) {
    return job.hasState()
        && job.pods().keepCrashing()
        && !isUpgrading(live)
        && !mentions(job, S3_UNAVAILABLE);
  }

  /** In an upgrade the new spec is the likely cause of a failure, and a rollback needs state. */
  private static boolean isUpgrading(ObservedDeployment live) {
    return live.annotations()
        .transition()
        .map(JobTransition::kind)
        .filter(JobTransition.Kind::isUpgrade)
        .isPresent();
  }

  private static boolean mentions(ObservedJob job, List<String> phrases) {
    return job.errors().anyMatch(causes -> causes.mention(phrases));
  }
}
