package dev.hivespeedy.operator.desired;

import java.time.Instant;

/** A change that stops or starts a job. It lasts until the job is healthy or has stopped. */
public record JobTransition(Kind kind, Instant since) {

  /** Do not rename these constants: their names are stored in annotations. */
  public enum Kind {
    /** An upgrade that does not wait for other tables. */
    UPGRADE,
    /** An upgrade caused only by new defaults of the operator. Tables take turns at it. */
    ROLLOUT,
    SUSPEND,
    RESUME,
    /** The FlinkDeployment was recreated, to start from a named savepoint or without state. */
    RESTART;

    public boolean isUpgrade() {
      return this == UPGRADE || this == ROLLOUT;
    }
  }
}
