package dev.hivespeedy.operator.lifecycle;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.hivespeedy.api.HiveSpeedyTableStatus.JobStatus;
import dev.hivespeedy.api.UpgradeMode;
import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.desired.JobAnnotations;
import dev.hivespeedy.operator.desired.JobHistory;
import dev.hivespeedy.operator.desired.JobTransition;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides the next step of one job. Whether it may restart now is the {@link ReconcilePlan}'s to
 * say.
 */
final class JobLifecycle {
  private final DesiredPipeline pipeline;
  private final ObservedTable seen;
  private final ObservedJob job;
  private final JobAnnotations wanted;
  private final JobEvents notices;

  JobLifecycle(DesiredPipeline pipeline, ObservedTable seen, ObservedJob job) {
    this.pipeline = pipeline;
    this.seen = seen;
    this.job = job;
    this.wanted = pipeline.stamp(job.job());
    this.notices = new JobEvents(job.job());
  }

  boolean isOutdated() {
    return job.deployment().filter(live -> !live.stamp().run().equals(wanted.run())).isPresent();
  }

  /** Whether the job must be started or restarted for the table's own sake. */
  boolean isAskedToStart() {
    if (job.deployment().isEmpty()) {
      return true;
    }
    ObservedDeployment live = job.deployment().get();
    return live.asksToSuspend()
        || mustRestore(live)
        || (isOutdated() && !live.stamp().asked().equals(wanted.asked()));
  }

  boolean isMoving() {
    return job.deployment().flatMap(live -> live.stamp().move()).isPresent();
  }

  /** Takes the job toward the newest spec. {@code upgrade} is the kind of move that would be. */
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
        .orElseGet(() -> mustMove(live) ? begin(live, upgrade) : goOn(live));
  }

  /** Leaves the job on the spec that it has. */
  Step holdBack() {
    if (job.deployment().isEmpty()) {
      return new Step.Wait();
    }
    ObservedDeployment live = job.deployment().get();
    Optional<JobTransition> move = unsettled(live);
    return removal(live)
        .orElseGet(
            () ->
                new Step.Apply(
                    pipeline.heldBack(job.job(), live.object(), move), move, arrival(live)));
  }

  private Step create(JobTransition.Kind upgrade) {
    Optional<String> savepoint = savepointToRestore().or(this::recoveringFrom);
    if (seen.history(job.job()).isEmpty() && savepoint.isEmpty()) {
      return apply(new JobHistory(Optional.empty(), chosenMode(), savepoint), List.of());
    }
    TableEvent notice = savepoint.map(notices::restoring).orElseGet(notices::startedWithoutState);
    JobTransition.Kind kind = recoveringFrom().isPresent() ? upgrade : JobTransition.Kind.RESTART;
    return apply(new JobHistory(from(kind), chosenMode(), savepoint), List.of(notice));
  }

  private boolean mustMove(ObservedDeployment live) {
    return live.asksToSuspend() != pipeline.isSuspended() || (isOutdated() && !live.isStopped());
  }

  private Step begin(ObservedDeployment live, JobTransition.Kind kind) {
    if (live.isStopped()) {
      return apply(course(live, from(JobTransition.Kind.RESUME), chosenMode()), List.of());
    }
    Optional<String> loss = StateLoss.beforeMove(job, live);
    if (loss.isPresent() && chosenMode() != UpgradeMode.STATELESS) {
      return lose(loss.get());
    }
    JobHistory course =
        course(live, from(kind), job.isFailing() ? withoutSavepoint() : chosenMode());
    List<TableEvent> told = notices.beginning(kind, seen.metadata().getGeneration());
    return apply(course, Stream.concat(told.stream(), skipping(live, course).stream()).toList());
  }

  private Step goOn(ObservedDeployment live) {
    Optional<JobTransition> move = unsettled(live);
    if (move.isEmpty()) {
      return apply(course(live, move, chosenMode()), arrival(live));
    }
    // Once given up, the savepoint stays so to the end of the move, or the mode would flap.
    boolean skip = live.asksForLastState() || (live.isYetToBeStopped() && job.isFailing());
    JobHistory course = course(live, move, skip ? withoutSavepoint() : chosenMode());
    return apply(course, skipping(live, course));
  }

  /** The Flink operator would try for ever to take one of a job that it has last seen running. */
  private UpgradeMode withoutSavepoint() {
    return chosenMode() == UpgradeMode.SAVEPOINT ? UpgradeMode.LAST_STATE : chosenMode();
  }

  private List<TableEvent> skipping(ObservedDeployment live, JobHistory course) {
    return course.mode() == chosenMode() || live.asksForLastState()
        ? List.of()
        : List.of(notices.savepointSkipped());
  }

  private JobHistory course(
      ObservedDeployment live, Optional<JobTransition> move, UpgradeMode mode) {
    Optional<String> savepoint = recoveringFrom().or(() -> pipeline.savepointToRestore(job.job()));
    return new JobHistory(move, mode, savepoint.filter(path -> startsFrom(live, path)));
  }

  private Optional<JobTransition> unsettled(ObservedDeployment live) {
    return hasSettled(live) ? Optional.empty() : live.stamp().move();
  }

  private boolean hasSettled(ObservedDeployment live) {
    return live.asksToSuspend() ? live.isStopped() : live.isCurrent() && job.isHealthy();
  }

  private List<TableEvent> arrival(ObservedDeployment live) {
    if (!hasSettled(live)) {
      return List.of();
    }
    return live
        .stamp()
        .move()
        .map(move -> live.isStopped() ? notices.stopped() : notices.running(move.kind()))
        .stream()
        .toList();
  }

  /**
   * The Flink operator replaces a JobManager that never started only if its Deployment was found
   * unavailable in the very second that it was made. Otherwise it waits for ever.
   */
  private Optional<Step> recovery(ObservedDeployment live) {
    return job.strandedAt()
        .filter(path -> mustMove(live) || live.isYetToBeStopped())
        .filter(path -> chosenMode() != UpgradeMode.STATELESS)
        .map(path -> new Step.Remove(Optional.of(path), List.of()));
  }

  private Optional<String> recoveringFrom() {
    return seen.history(job.job()).map(JobStatus::recoveringFrom);
  }

  private Optional<Step> removal(ObservedDeployment live) {
    if (live.object().isMarkedForDeletion()) {
      return Optional.of(new Step.Remove(recoveringFrom(), List.of()));
    }
    // Until the status records the restore, the job would be made anew from the same savepoint.
    if (savepointToRestore().filter(path -> startsFrom(live, path)).isPresent()) {
      return Optional.empty();
    }
    return StateLoss.of(job, live, pipeline.patience(), seen.now()).map(this::lose);
  }

  private Step lose(String why) {
    return new Step.Remove(Optional.empty(), List.of(notices.stateLost(why)));
  }

  /** Flink operator 1.7 can start only a new FlinkDeployment from a named savepoint. */
  private boolean mustRestore(ObservedDeployment live) {
    return savepointToRestore().filter(path -> !startsFrom(live, path)).isPresent();
  }

  private Optional<String> savepointToRestore() {
    Optional<String> done = seen.history(job.job()).map(JobStatus::restoredFrom);
    return pipeline.savepointToRestore(job.job()).filter(path -> !done.equals(Optional.of(path)));
  }

  private static boolean startsFrom(ObservedDeployment live, String savepoint) {
    return live.initialSavepoint().equals(Optional.of(savepoint));
  }

  private UpgradeMode chosenMode() {
    return pipeline.spec().flink().upgradeMode();
  }

  private Optional<JobTransition> from(JobTransition.Kind kind) {
    return Optional.of(new JobTransition(kind, seen.now().truncatedTo(SECONDS)));
  }

  private Step apply(JobHistory course, List<TableEvent> told) {
    return new Step.Apply(pipeline.deployment(job.job(), course), course.move(), told);
  }
}
