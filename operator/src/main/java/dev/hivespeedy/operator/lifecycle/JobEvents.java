package dev.hivespeedy.operator.lifecycle;

import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.JobTransition;
import dev.hivespeedy.operator.lifecycle.TableEvent.Kind;
import java.util.List;

/** Words the events in a job's lifecycle. */
record JobEvents(Job job) {

  List<TableEvent> beginning(JobTransition.Kind transition, long generation) {
    return switch (transition) {
      case UPGRADE ->
          List.of(about(Kind.UPGRADING, "is being upgraded to generation " + generation));
      case ROLLOUT ->
          List.of(about(Kind.UPGRADING, "is being upgraded to the operator's new defaults"));
      case SUSPEND, RESUME, RESTART -> List.of();
    };
  }

  TableEvent running(JobTransition.Kind after) {
    return after.isUpgrade()
        ? about(Kind.UPGRADED, "has been upgraded, and is healthy")
        : about(Kind.RESUMED, "is running again");
  }

  TableEvent stopped() {
    return about(Kind.SUSPENDED, "has stopped");
  }

  TableEvent savepointSkipped() {
    return about(
        Kind.SAVEPOINT_SKIPPED,
        "cannot take a savepoint, so it continues from its last checkpoint");
  }

  TableEvent restoring(String savepoint) {
    return about(Kind.RESTORING, "starts from the savepoint " + savepoint);
  }

  TableEvent stateLost(String why) {
    return about(Kind.STATE_LOST, "has no usable state: " + why);
  }

  TableEvent startedWithoutState() {
    return about(
        Kind.STARTED_WITHOUT_STATE,
        "starts without state. No row is lost or doubled: the ledger says what is left to do.");
  }

  private TableEvent about(Kind kind, String text) {
    return new TableEvent(kind, "The %s job %s".formatted(job.word(), text));
  }
}
