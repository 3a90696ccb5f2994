package dev.hivespeedy.operator.status;

/**
 * The reasons of the Ready condition. Scripts match on these words. Of two jobs' reasons, the
 * earlier is shown.
 */
public enum ReadyReason {
  RUNNING("Running"),
  INVALID_SPEC("InvalidSpec"),
  APPLY_FAILED("ApplyFailed"),
  SUSPENDING("Suspending"),
  SUSPENDED("Suspended"),
  JOB_FAILING("JobFailing"),
  WAITING_FOR_FLINK_OPERATOR("WaitingForFlinkOperator"),
  UPGRADING("Upgrading"),
  JOB_NOT_RUNNING("JobNotRunning"),
  WATCHER_UNREACHABLE("WatcherUnreachable"),
  WATCHER_FAILING("WatcherFailing");

  private final String word;

  ReadyReason(String word) {
    this.word = word;
  }

  public String word() {
    return word;
  }
}
