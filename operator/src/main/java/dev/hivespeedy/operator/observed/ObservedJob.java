package dev.hivespeedy.operator.observed;

import dev.hivespeedy.operator.desired.Job;
import java.time.Instant;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All that is known of one job. Where its JobManager cannot be reached, the Flink operator's word
 * decides.
 *
 * @param name that of its FlinkDeployment
 */
public record ObservedJob(
    Job job,
    String name,
    Optional<ObservedDeployment> deployment,
    ProbeResult<JobHealth> vitals,
    Pods pods) {

  /** It runs, and has completed a checkpoint since it last started or failed. */
  public boolean isHealthy() {
    return trouble().isEmpty() && !vitals.isUnknown();
  }

  /** Nothing is known to be wrong, but its JobManager has yet to be heard. */
  public boolean isUndecided() {
    return trouble().isEmpty() && vitals.isUnknown();
  }

  /** Since when its JobManager's pod has been ready, if the Flink operator still waits for it. */
  public Optional<Instant> unreachedByFlinkOperatorSince() {
    return deployment
        .filter(live -> live.jobManagerState().equals("DEPLOYING"))
        .flatMap(live -> pods.jobManagerReadySince());
  }

  public boolean isStopped() {
    return deployment.filter(ObservedDeployment::isStopped).isPresent();
  }

  /** Whether there may be a checkpoint or a savepoint to carry over. */
  public boolean hasState() {
    return deployment
        .filter(
            live ->
                live.lastSavepoint().isPresent()
                    || vitals
                        .answer()
                        .map(v -> v.checkpointed() || v.restored())
                        .orElse(live.hasRun()))
        .isPresent();
  }

  /** Every exception that is told of it now. */
  public Stream<Causes> errors() {
    return Stream.of(
            exit().map(Pods.Exit::lastWords),
            failure(),
            deployment.flatMap(ObservedDeployment::error))
        .flatMap(Optional::stream);
  }

  public boolean isFailing() {
    return errors().findAny().isPresent();
  }

  /**
   * A JobManager that cannot initialise its job ends, comes back without the job, and stays so. The
   * Flink operator then waits for ever.
   */
  public Optional<Instant> abandonedAt() {
    boolean missing =
        deployment.filter(ObservedDeployment::isJobMissing).isPresent()
            && vitals instanceof ProbeResult.Unreachable;
    return missing ? exit().map(Pods.Exit::time) : Optional.empty();
  }

  /** The savepoint that holds all its state, if its new JobManager cannot start. */
  public Optional<String> strandedAt() {
    return deployment
        .flatMap(ObservedDeployment::savepointToStartFrom)
        .filter(path -> pods.trouble().isPresent());
  }

  /** The JobManager's, if the job has not run since. The kubelet counts in whole seconds. */
  private Optional<Pods.Exit> exit() {
    return deployment
        .filter(live -> !live.isRunning())
        .flatMap(live -> pods.exit(live.stateChangedAt().minusSeconds(2)));
  }

  /** What keeps it from being healthy, as told by whoever is nearest to the cause. */
  public Optional<ConditionState> trouble() {
    if (deployment.isEmpty() || deployment.get().object().isMarkedForDeletion()) {
      return Optional.of(finding(Reason.JOB_NOT_RUNNING, "is about to be started."));
    }
    ObservedDeployment live = deployment.get();
    return pods.trouble()
        .or(
            () ->
                exit()
                    .map(
                        exit ->
                            finding(
                                Reason.JOB_FAILING,
                                "has lost its JobManager to " + exit.lastWords())))
        .or(() -> failure().map(causes -> finding(Reason.JOB_FAILING, "fails with " + causes)))
        .or(
            () ->
                live.error().map(causes -> finding(Reason.JOB_FAILING, "has the error: " + causes)))
        .or(() -> delay(live));
  }

  private Optional<ConditionState> delay(ObservedDeployment live) {
    if (!live.isTakenUp()) {
      return Optional.of(notTakenUp());
    }
    if (!live.isRunning()) {
      return Optional.of(
          finding(
              Reason.JOB_NOT_RUNNING,
              "is %s, and its JobManager %s. If this lasts, see: kubectl describe pods -l app=%s"
                  .formatted(live.jobState(), live.jobManagerState(), name)));
    }
    return vitals
        .answer()
        .filter(answer -> !answer.checkpointed())
        .map(
            answer -> finding(Reason.JOB_NOT_RUNNING, "has yet to complete its first checkpoint."));
  }

  public ConditionState notTakenUp() {
    return finding(
        Reason.WAITING_FOR_FLINK_OPERATOR,
        "waits for the Flink Kubernetes Operator. If this lasts, check that it runs and watches this namespace.");
  }

  private Optional<Causes> failure() {
    return vitals.answer().flatMap(JobHealth::failure);
  }

  private ConditionState finding(Reason reason, String text) {
    return new ConditionState(
        reason, "The %s job (FlinkDeployment %s) %s".formatted(job.word(), name, text));
  }
}
