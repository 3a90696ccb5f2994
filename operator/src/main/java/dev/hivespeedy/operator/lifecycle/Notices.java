package dev.hivespeedy.operator.lifecycle;

import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.Move;
import dev.hivespeedy.operator.lifecycle.Notice.Kind;
import java.util.List;

/** The words for the steps of a job's life. */
record Notices(Job job) {

  List<Notice> beginning(Move.Kind move, long generation) {
    return switch (move) {
      case UPGRADE ->
          List.of(about(Kind.UPGRADING, "is being upgraded to generation " + generation));
      case ROLLOUT ->
          List.of(about(Kind.UPGRADING, "is being upgraded to the operator's new defaults"));
      case SUSPEND, RESUME, RESTART -> List.of();
    };
  }

  Notice running(Move.Kind after) {
    return after.isUpgrade()
        ? about(Kind.UPGRADED, "has been upgraded, and is healthy")
        : about(Kind.RESUMED, "runs again");
  }

  Notice stopped() {
    return about(Kind.SUSPENDED, "has stopped");
  }

  Notice savepointSkipped() {
    return about(
        Kind.SAVEPOINT_SKIPPED, "cannot take a savepoint, so it goes on from its last checkpoint");
  }

  Notice restoring(String savepoint) {
    return about(Kind.RESTORING, "starts from the savepoint " + savepoint);
  }

  Notice stateLost(String why) {
    return about(Kind.STATE_LOST, "has no state to go on from: " + why);
  }

  Notice startedWithoutState() {
    return about(
        Kind.STARTED_WITHOUT_STATE,
        "starts without state. No row is lost or doubled: the ledger says what is left to do.");
  }

  private Notice about(Kind kind, String text) {
    return new Notice(kind, "The %s job %s".formatted(job.word(), text));
  }
}
