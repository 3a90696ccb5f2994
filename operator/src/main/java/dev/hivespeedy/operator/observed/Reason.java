package dev.hivespeedy.operator.observed;

/**
 * The reasons of a table's conditions. Users' scripts depend on these words. If the two jobs have
 * different reasons, the one that is declared first here is shown.
 */
public enum Reason {
  RUNNING("Running"),
  CURRENT("Current"),
  APPLIED("Applied"),
  RESTRICTED("Restricted"),

  INVALID_SPEC("InvalidSpec"),
  CHECKING("Checking"),
  LOCATION_IN_USE("LocationInUse"),
  FLINK_OPERATOR_MISSING("FlinkOperatorMissing"),
  APPLY_FAILED("ApplyFailed"),
  DELETING("Deleting"),
  SUSPENDING("Suspending"),
  SUSPENDED("Suspended"),

  UPGRADE_STALLED("UpgradeStalled"),
  SECRET_MISSING("SecretMissing"),
  IMAGE_UNAVAILABLE("ImageUnavailable"),
  JOB_FAILING("JobFailing"),
  UNSCHEDULABLE("Unschedulable"),
  WAITING_FOR_FLINK_OPERATOR("WaitingForFlinkOperator"),
  UPGRADING("Upgrading"),
  JOB_NOT_RUNNING("JobNotRunning"),
  WATCHER_UNREACHABLE("WatcherUnreachable"),
  WATCHER_FAILING("WatcherFailing"),

  AWAITING_TURN("AwaitingTurn"),
  PENDING("Pending"),
  UNCONFIRMED("Unconfirmed"),

  FLINK_OPERATOR_BLOCKED("FlinkOperatorBlocked"),
  FLINK_OPERATOR_NOT_FOUND("FlinkOperatorNotFound"),
  PROMETHEUS_BLOCKED("PrometheusBlocked"),
  FLINK_OPERATOR_UNVERIFIED("FlinkOperatorUnverified"),
  DISABLED("Disabled");

  private final String word;

  Reason(String word) {
    this.word = word;
  }

  public String word() {
    return word;
  }

  /** Tells whether this reason means that the operator does not act on the table's spec. */
  public boolean isRefusal() {
    return switch (this) {
      case INVALID_SPEC,
          CHECKING,
          LOCATION_IN_USE,
          FLINK_OPERATOR_MISSING,
          APPLY_FAILED,
          DELETING ->
          true;
      default -> false;
    };
  }

  /** Tells whether a condition with this reason is True. */
  public boolean isTrue() {
    return this == RUNNING || this == CURRENT || this == APPLIED || this == RESTRICTED;
  }
}
