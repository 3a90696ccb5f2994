package dev.hivespeedy.operator.observed;

import dev.hivespeedy.operator.desired.Job;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Everything that is known about one job. If its JobManager cannot be reached, the Flink operator's
 * status decides.
 *
 * @param name the name of its FlinkDeployment
 */
public record ObservedJob(
    Job job,
    String name,
    Optional<ObservedDeployment> deployment,
    ProbeResult<JobHealth> health,
    Pods pods) {

  /** Tells whether the job runs, and has completed a checkpoint since it last started or failed. */
  public boolean isHealthy() {
    return problem().isEmpty() && !health.isUnknown();
  }

  /** Tells whether nothing is known to be wrong, but the JobManager has not responded yet. */
  public boolean isUndecided() {
    return problem().isEmpty() && health.isUnknown();
  }

  /** Returns since when the JobManager's pod is ready, if the Flink operator still waits for it. */
  public Optional<Instant> unreachedByFlinkOperatorSince() {
    return deployment
        .filter(live -> live.jobManagerState().equals("DEPLOYING"))
        .flatMap(live -> pods.jobManagerReadySince());
  }

  public boolean isStopped() {
    return deployment.filter(ObservedDeployment::isStopped).isPresent();
  }

  /** Tells whether there may be a checkpoint or a savepoint to carry over. */
  public boolean hasState() {
    return deployment
        .filter(
            live ->
                live.lastSavepoint().isPresent()
                    || health
                        .answer()
                        .map(v -> v.checkpointed() || v.restored())
                        .orElse(live.hasRun()))
        .isPresent();
  }

  /** Returns the current errors from the pods, the JobManager and the Flink operator. */
  public Stream<Causes> errors() {
    return Stream.of(
            exit().map(Pods.Exit::terminationMessage),
            failure(),
            deployment.flatMap(ObservedDeployment::error))
        .flatMap(Optional::stream);
  }

  public boolean isFailing() {
    return errors().findAny().isPresent();
  }

  /**
   * Returns when the JobManager abandoned the job, if it has. A JobManager that cannot initialise
   * its job exits and comes back without it. The Flink operator then waits for ever.
   */
  public Optional<Instant> abandonedAt() {
    boolean missing =
        deployment.filter(ObservedDeployment::isJobMissing).isPresent()
            && health instanceof ProbeResult.Unreachable;
    return missing ? exit().map(Pods.Exit::time) : Optional.empty();
  }

  /** Returns the savepoint with the job's state, if its new JobManager cannot start. */
  public Optional<String> savepointOfStrandedJob() {
    return deployment
        .flatMap(ObservedDeployment::savepointToStartFrom)
        .filter(path -> pods.problem().isPresent());
  }

  /**
   * Returns the JobManager's last exit, if the job has not run since. The margin of two seconds is
   * there because the kubelet's times have whole seconds.
   */
  private Optional<Pods.Exit> exit() {
    return deployment
        .filter(live -> !live.isRunning())
        .flatMap(live -> pods.exit(live.stateChangedAt().minusSeconds(2)));
  }

  /** Returns why the job is not healthy, from the source that is closest to the cause. */
  public Optional<ConditionState> problem() {
    if (deployment.isEmpty() || deployment.get().object().isMarkedForDeletion()) {
      return Optional.of(describe(Reason.JOB_NOT_RUNNING, "is about to be started."));
    }
    ObservedDeployment live = deployment.get();
    return pods.problem()
        .or(
            () ->
                exit()
                    .map(
                        exit ->
                            describe(
                                Reason.JOB_FAILING,
                                "has a JobManager that exited with " + exit.terminationMessage())))
        .or(
            () ->
                failure()
                    .map(
                        causes ->
                            describe(
                                Reason.JOB_FAILING, "fails with " + causes + heapAdvice(causes))))
        .or(
            () ->
                live.error()
                    .map(causes -> describe(Reason.JOB_FAILING, "has the error: " + causes)))
        .or(() -> delay(live));
  }

  private Optional<ConditionState> delay(ObservedDeployment live) {
    if (!live.wasReconciled()) {
      return Optional.of(waitingForFlinkOperator());
    }
    if (!live.isRunning()) {
      return Optional.of(
          describe(
              Reason.JOB_NOT_RUNNING,
              "is %s, and its JobManager %s. If this lasts, see: kubectl describe pods -l app=%s"
                  .formatted(live.jobState(), live.jobManagerState(), name)));
    }
    return health
        .answer()
        .filter(answer -> !answer.checkpointed())
        .map(
            answer ->
                describe(Reason.JOB_NOT_RUNNING, "has yet to complete its first checkpoint."));
  }

  public ConditionState waitingForFlinkOperator() {
    return describe(
        Reason.WAITING_FOR_FLINK_OPERATOR,
        "waits for the Flink Kubernetes Operator. If this lasts, check that it runs and watches this namespace.");
  }

  /** The jobs name the size to give when a reader or a converter runs out, but Flink does not. */
  private String heapAdvice(Causes causes) {
    return causes.mention(List.of("Java heap space", "GC overhead limit"))
            && !causes.mention(List.of("flink.ingest.memory"))
        ? ". Its heap is too small: double flink.%s.memory.".formatted(job.word())
        : "";
  }

  private Optional<Causes> failure() {
    return health.answer().flatMap(JobHealth::failure);
  }

  private ConditionState describe(Reason reason, String text) {
    return new ConditionState(
        reason, "The %s job (FlinkDeployment %s) %s".formatted(job.word(), name, text));
  }
}
