package dev.hivespeedy.operator.lifecycle;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.hivespeedy.api.HiveSpeedyTableStatus.JobStatus;
import dev.hivespeedy.api.UpgradeMode;
import dev.hivespeedy.operator.desired.DeployOptions;
import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.desired.JobAnnotations;
import dev.hivespeedy.operator.desired.JobTransition;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Decides one job's next step. {@link ReconcilePlan} decides whether the job may restart now. */
final class JobLifecycle {
  private final DesiredPipeline pipeline;
  private final ObservedTable observed;
  private final ObservedJob job;
  private final JobAnnotations wanted;
  private final JobEvents events;

  JobLifecycle(DesiredPipeline pipeline, ObservedTable observed, ObservedJob job) {
    this.pipeline = pipeline;
    this.observed = observed;
    this.job = job;
    this.wanted = pipeline.annotations(job.job());
    this.events = new JobEvents(job.job());
  }

  boolean isOutdated() {
    return job.deployment()
        .filter(live -> !live.annotations().restartHash().equals(wanted.restartHash()))
        .isPresent();
  }

  /** Tells whether the table itself, not just a new default, needs the job to start or restart. */
  boolean needsStartForTable() {
    if (job.deployment().isEmpty()) {
      return true;
    }
    ObservedDeployment live = job.deployment().get();
    return live.asksToSuspend()
        || mustRestore(live)
        || (isOutdated() && !live.annotations().tableHash().equals(wanted.tableHash()));
  }

  boolean isInTransition() {
    return job.deployment().flatMap(live -> live.annotations().transition()).isPresent();
  }

  /** Returns the next step toward the newest spec. A restart gets the kind {@code upgrade}. */
  Step advance(JobTransition.Kind upgrade) {
    if (job.deployment().isEmpty()) {
      return create(upgrade);
    }
    ObservedDeployment live = job.deployment().get();
    if (mustRestore(live)) {
      return new Step.Remove(Optional.empty(), List.of());
    }
    return recovery(live)
        .or(() -> removal(live))
        .orElseGet(() -> needsTransition(live) ? begin(live, upgrade) : proceed(live));
  }

  /** Returns the step that leaves the job on its current spec. */
  Step holdBack() {
    if (job.deployment().isEmpty()) {
      return new Step.Wait();
    }
    ObservedDeployment live = job.deployment().get();
    Optional<JobTransition> transition = unfinishedTransition(live);
    return removal(live)
        .orElseGet(
            () ->
                new Step.Apply(
                    pipeline.heldBack(job.job(), live.object(), transition),
                    transition,
                    completionEvents(live)));
  }

  private Step create(JobTransition.Kind upgrade) {
    Optional<String> savepoint = savepointToRestore().or(this::recoveringFrom);
    if (observed.jobStatus(job.job()).isEmpty() && savepoint.isEmpty()) {
      return apply(new DeployOptions(Optional.empty(), chosenMode(), savepoint), List.of());
    }
    TableEvent event = savepoint.map(events::restoring).orElseGet(events::startedWithoutState);
    JobTransition.Kind kind = recoveringFrom().isPresent() ? upgrade : JobTransition.Kind.RESTART;
    return apply(new DeployOptions(transitionNow(kind), chosenMode(), savepoint), List.of(event));
  }

  private boolean needsTransition(ObservedDeployment live) {
    return live.asksToSuspend() != pipeline.isSuspended() || (isOutdated() && !live.isStopped());
  }

  private Step begin(ObservedDeployment live, JobTransition.Kind kind) {
    if (live.isStopped()) {
      return apply(
          deployOptions(live, transitionNow(JobTransition.Kind.RESUME), chosenMode()), List.of());
    }
    Optional<String> loss = StateLoss.beforeTransition(job, live);
    if (loss.isPresent() && chosenMode() != UpgradeMode.STATELESS) {
      return restartWithoutState(loss.get());
    }
    DeployOptions options =
        deployOptions(
            live, transitionNow(kind), job.isFailing() ? withoutSavepoint() : chosenMode());
    List<TableEvent> toRecord = events.beginning(kind, observed.metadata().getGeneration());
    return apply(
        options,
        Stream.concat(toRecord.stream(), savepointSkippedEvents(live, options).stream()).toList());
  }

  private Step proceed(ObservedDeployment live) {
    Optional<JobTransition> transition = unfinishedTransition(live);
    if (transition.isEmpty()) {
      return apply(deployOptions(live, transition, chosenMode()), completionEvents(live));
    }
    // Once the savepoint is skipped, skip it until the transition ends, or the mode would flap.
    boolean skip = live.asksForLastState() || (live.runsOldSpec() && job.isFailing());
    DeployOptions options =
        deployOptions(live, transition, skip ? withoutSavepoint() : chosenMode());
    return apply(options, savepointSkippedEvents(live, options));
  }

  /** Avoids a savepoint, which the Flink operator retries for ever if it last saw the job run. */
  private UpgradeMode withoutSavepoint() {
    return chosenMode() == UpgradeMode.SAVEPOINT ? UpgradeMode.LAST_STATE : chosenMode();
  }

  private List<TableEvent> savepointSkippedEvents(ObservedDeployment live, DeployOptions options) {
    return options.mode() == chosenMode() || live.asksForLastState()
        ? List.of()
        : List.of(events.savepointSkipped());
  }

  private DeployOptions deployOptions(
      ObservedDeployment live, Optional<JobTransition> transition, UpgradeMode mode) {
    Optional<String> savepoint = recoveringFrom().or(() -> pipeline.savepointToRestore(job.job()));
    return new DeployOptions(transition, mode, savepoint.filter(path -> startsFrom(live, path)));
  }

  private Optional<JobTransition> unfinishedTransition(ObservedDeployment live) {
    return hasSettled(live) ? Optional.empty() : live.annotations().transition();
  }

  private boolean hasSettled(ObservedDeployment live) {
    return live.asksToSuspend() ? live.isStopped() : live.isCurrent() && job.isHealthy();
  }

  private List<TableEvent> completionEvents(ObservedDeployment live) {
    if (!hasSettled(live)) {
      return List.of();
    }
    return live
        .annotations()
        .transition()
        .map(transition -> live.isStopped() ? events.stopped() : events.running(transition.kind()))
        .stream()
        .toList();
  }

  /**
   * Recreates a job whose new JobManager cannot start. The Flink operator would wait for it for
   * ever, unless it found the Deployment unavailable in the very second of its creation.
   */
  private Optional<Step> recovery(ObservedDeployment live) {
    return job.savepointOfStrandedJob()
        .filter(path -> needsTransition(live) || live.runsOldSpec())
        .filter(path -> chosenMode() != UpgradeMode.STATELESS)
        .map(path -> new Step.Remove(Optional.of(path), List.of()));
  }

  private Optional<String> recoveringFrom() {
    return observed.jobStatus(job.job()).map(JobStatus::recoveringFrom);
  }

  private Optional<Step> removal(ObservedDeployment live) {
    if (live.object().isMarkedForDeletion()) {
      return Optional.of(new Step.Remove(recoveringFrom(), List.of()));
    }
    // Wait until the status records the restore, or the job would be recreated from the same
    // savepoint.
    if (savepointToRestore().filter(path -> startsFrom(live, path)).isPresent()) {
      return Optional.empty();
    }
    return StateLoss.of(job, live, pipeline.transitionTimeout(), observed.now())
        .map(this::restartWithoutState);
  }

  private Step restartWithoutState(String why) {
    return new Step.Remove(Optional.empty(), List.of(events.stateLost(why)));
  }

  /**
   * Tells whether the FlinkDeployment must be recreated for a restore. Flink operator 1.7 can start
   * only a new one from a named savepoint.
   */
  private boolean mustRestore(ObservedDeployment live) {
    return savepointToRestore().filter(path -> !startsFrom(live, path)).isPresent();
  }

  private Optional<String> savepointToRestore() {
    Optional<String> done = observed.jobStatus(job.job()).map(JobStatus::restoredFrom);
    return pipeline.savepointToRestore(job.job()).filter(path -> !done.equals(Optional.of(path)));
  }

  private static boolean startsFrom(ObservedDeployment live, String savepoint) {
    return live.initialSavepoint().equals(Optional.of(savepoint));
  }

  private UpgradeMode chosenMode() {
    return pipeline.spec().flink().upgradeMode();
  }

  private Optional<JobTransition> transitionNow(JobTransition.Kind kind) {
    return Optional.of(new JobTransition(kind, observed.now().truncatedTo(SECONDS)));
  }

  private Step apply(DeployOptions options, List<TableEvent> toRecord) {
    return new Step.Apply(pipeline.deployment(job.job(), options), options.transition(), toRecord);
  }
}
