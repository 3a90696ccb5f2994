package dev.hivespeedy.operator.lifecycle;

import static java.time.temporal.ChronoUnit.SECONDS;

import dev.hivespeedy.api.HiveSpeedyTableStatus.JobStatus;
import dev.hivespeedy.api.UpgradeMode;
import dev.hivespeedy.operator.desired.Course;
import dev.hivespeedy.operator.desired.Move;
import dev.hivespeedy.operator.desired.Pipeline;
import dev.hivespeedy.operator.desired.Stamp;
import dev.hivespeedy.operator.observed.Deployment;
import dev.hivespeedy.operator.observed.Seen;
import dev.hivespeedy.operator.observed.SeenJob;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decides the next step of one job. Whether it may restart now is the {@link Plan}'s to say. */
final class JobLife {
  private final Pipeline pipeline;
  private final Seen seen;
  private final SeenJob job;
  private final Stamp wanted;

  JobLife(Pipeline pipeline, Seen seen, SeenJob job) {
    this.pipeline = pipeline;
    this.seen = seen;
    this.job = job;
    this.wanted = pipeline.stamp(job.job());
  }

  boolean isOutdated() {
    return job.deployment().filter(live -> !live.stamp().run().equals(wanted.run())).isPresent();
  }

  /** Whether an edit of the table calls for a restart. */
  boolean isAskedToRestart() {
    return job.deployment()
        .filter(
            live ->
                mustRestore(live) || (isOutdated() && !live.stamp().asked().equals(wanted.asked())))
        .isPresent();
  }

  /** Takes the job toward the newest spec. {@code upgrade} is the kind of move that would be. */
  Step advance(Move.Kind upgrade) {
    if (job.deployment().isEmpty()) {
      return create();
    }
    Deployment live = job.deployment().get();
    if (mustRestore(live)) {
      return new Step.Remove(List.of());
    }
    return removal(live).orElseGet(() -> mustMove(live) ? begin(live, upgrade) : goOn(live));
  }

  /** Leaves the job on the spec that it has. */
  Step holdBack() {
    if (job.deployment().isEmpty()) {
      return new Step.Wait();
    }
    Deployment live = job.deployment().get();
    Optional<Move> move = unsettled(live);
    return removal(live)
        .orElseGet(
            () ->
                new Step.Apply(
                    pipeline.heldBack(job.job(), live.object(), move), move, arrival(live)));
  }

  private Step create() {
    Optional<String> savepoint = savepointToRestore();
    boolean again = seen.history(job.job()).isPresent();
    Optional<Notice> notice =
        savepoint
            .map(path -> notice(Notice.Kind.RESTORING, "starts from the savepoint " + path))
            .or(
                () ->
                    Optional.of(
                            notice(
                                Notice.Kind.STARTED_WITHOUT_STATE,
                                "starts without state. No row is lost or doubled: the ledger says what is left to do."))
                        .filter(unused -> again));
    Optional<Move> move = again ? Optional.of(from(Move.Kind.RESTART)) : Optional.empty();
    return apply(new Course(move, chosenMode(), savepoint), notice.stream().toList());
  }

  private boolean mustMove(Deployment live) {
    return live.asksToSuspend() != pipeline.isSuspended() || (isOutdated() && !live.isStopped());
  }

  private Step begin(Deployment live, Move.Kind upgrade) {
    if (live.isTakenUp()
        && !live.isStopped()
        && !job.hasState()
        && chosenMode() != UpgradeMode.STATELESS) {
      return lose("it never reached a checkpoint");
    }
    Move.Kind kind = live.isStopped() ? Move.Kind.RESUME : upgrade;
    List<Notice> notices = new ArrayList<>();
    if (kind.isUpgrade()) {
      String goal =
          kind == Move.Kind.ROLLOUT
              ? "the operator's new defaults"
              : "generation " + seen.metadata().getGeneration();
      notices.add(notice(Notice.Kind.UPGRADING, "is being upgraded to " + goal));
    }
    return move(live, Optional.of(from(kind)), isTooBrokenForSavepoint(), notices);
  }

  private Step goOn(Deployment live) {
    Optional<Move> move = unsettled(live);
    // Going back to savepoints before the job has settled would be a new spec for it to fail on.
    boolean skip =
        move.isPresent()
            && (live.asksForLastState() || (!live.isCurrent() && isTooBrokenForSavepoint()));
    return move(live, move, skip, new ArrayList<>(arrival(live)));
  }

  private Step move(
      Deployment live, Optional<Move> move, boolean skipSavepoint, List<Notice> notices) {
    boolean skip = skipSavepoint && chosenMode() == UpgradeMode.SAVEPOINT;
    if (skip && !live.asksForLastState()) {
      notices.add(
          notice(
              Notice.Kind.SAVEPOINT_SKIPPED,
              "is failing, so it is stopped without a savepoint and goes on from its last state"));
    }
    Optional<String> restored =
        pipeline.savepointToRestore(job.job()).filter(path -> startsFrom(live, path));
    return apply(new Course(move, skip ? UpgradeMode.LAST_STATE : chosenMode(), restored), notices);
  }

  /** The Flink operator would try for ever to take one of a job that it has last seen running. */
  private boolean isTooBrokenForSavepoint() {
    return job.errors().findAny().isPresent();
  }

  private Optional<Move> unsettled(Deployment live) {
    boolean settled =
        live.isStopped() || (!live.asksToSuspend() && live.isCurrent() && job.isHealthy());
    return live.stamp().move().filter(unused -> !settled);
  }

  private List<Notice> arrival(Deployment live) {
    Optional<Move> ended = live.stamp().move().filter(unused -> unsettled(live).isEmpty());
    if (ended.isEmpty()) {
      return List.of();
    }
    if (live.isStopped()) {
      return List.of(notice(Notice.Kind.SUSPENDED, "has stopped"));
    }
    return List.of(
        ended.get().kind().isUpgrade()
            ? notice(Notice.Kind.UPGRADED, "has been upgraded, and is healthy")
            : notice(Notice.Kind.RESUMED, "runs again"));
  }

  private Optional<Step> removal(Deployment live) {
    if (live.object().isMarkedForDeletion()) {
      return Optional.of(new Step.Remove(List.of()));
    }
    // Until the status records the restore, the job would be made anew from the same savepoint.
    if (savepointToRestore().filter(path -> startsFrom(live, path)).isPresent()) {
      return Optional.empty();
    }
    return StateLoss.of(job, live, pipeline.patience(), seen.now()).map(this::lose);
  }

  private Step lose(String why) {
    return new Step.Remove(
        List.of(notice(Notice.Kind.STATE_LOST, "has no state to go on from: " + why)));
  }

  /** Flink operator 1.7 can start only a new FlinkDeployment from a named savepoint. */
  private boolean mustRestore(Deployment live) {
    return savepointToRestore().filter(path -> !startsFrom(live, path)).isPresent();
  }

  private Optional<String> savepointToRestore() {
    Optional<String> done = seen.history(job.job()).map(JobStatus::restoredFrom);
    return pipeline.savepointToRestore(job.job()).filter(path -> !done.equals(Optional.of(path)));
  }

  private static boolean startsFrom(Deployment live, String savepoint) {
    return live.initialSavepoint().equals(Optional.of(savepoint));
  }

  private UpgradeMode chosenMode() {
    return pipeline.spec().flink().upgradeMode();
  }

  private Move from(Move.Kind kind) {
    return new Move(kind, seen.now().truncatedTo(SECONDS));
  }

  private Step apply(Course course, List<Notice> notices) {
    return new Step.Apply(
        pipeline.deployment(job.job(), course), course.move(), List.copyOf(notices));
  }

  private Notice notice(Notice.Kind kind, String text) {
    return new Notice(kind, "The %s job %s".formatted(job.job().word(), text));
  }
}
