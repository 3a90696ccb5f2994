package dev.hivespeedy.ledger.model;

import java.time.Duration;
import java.time.Instant;
import org.apache.commons.lang3.ObjectUtils;

/** The failures of one task of the convert job that has not succeeded since. */
public record FailingTask(int failures, Instant since, TaskFailure last) {
  private static final Duration FIRST_PAUSE = Duration.ofSeconds(2);
  private static final Duration LONGEST_PAUSE = Duration.ofMinutes(10);

  // A period is Held only when both limits are reached, so neither a few quick restarts nor one
  // long outage holds it.
  private static final int TEMPORARY_FAILURES_TO_HOLD = 7;
  private static final Duration TEMPORARY_TIME_TO_HOLD = Duration.ofMinutes(2);

  static FailingTask of(TaskFailure first) {
    return new FailingTask(1, first.at(), first);
  }

  FailingTask plus(FailingTask later) {
    return new FailingTask(failures + later.failures, since, later.last);
  }

  /**
   * Whether the period should be Held. A fault in our code holds it at once, and a fault of the
   * store when it persists.
   */
  public boolean isLasting() {
    return !last.temporary()
        || (failures >= TEMPORARY_FAILURES_TO_HOLD
            && !last.at().isBefore(since.plus(TEMPORARY_TIME_TO_HOLD)));
  }

  /** When to try again. The pause doubles with each failure, from 2 seconds to 10 minutes. */
  public Instant retryAt() {
    Duration doubled = FIRST_PAUSE.multipliedBy(1L << Math.min(failures - 1, 20));
    return last.at().plus(ObjectUtils.min(doubled, LONGEST_PAUSE));
  }
}
