package dev.hivespeedy.operator.desired;

import java.time.Instant;

/** A change that stops or starts a job, from when it is asked for until the job has settled. */
public record JobTransition(Kind kind, Instant since) {

  /** The names are stored in annotations. */
  public enum Kind {
    /** An upgrade that does not wait for other tables. */
    UPGRADE,
    /** An upgrade that only the installation calls for. Tables take turns at it. */
    ROLLOUT,
    SUSPEND,
    RESUME,
    /** The FlinkDeployment has been made anew, from a named savepoint or without state. */
    RESTART;

    public boolean isUpgrade() {
      return this == UPGRADE || this == ROLLOUT;
    }
  }
}
