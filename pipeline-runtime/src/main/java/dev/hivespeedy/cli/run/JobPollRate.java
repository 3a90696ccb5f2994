package dev.hivespeedy.cli.run;

import static java.time.Duration.ofSeconds;

import dev.hivespeedy.ingest.plan.RunMode;
import java.time.Duration;

/**
 * How often {@code speedy run} checks its jobs. A continuous run is mostly idle, and checks less
 * often because the checks would be most of its cost.
 *
 * @param setbacks the time between two checks for restarts and failed checkpoints
 * @param progress the time between two lines of progress
 */
record JobPollRate(Duration setbacks, Duration progress) {
  /** Returns the time until the next check, which is longer while the table is at rest. */
  Duration setbacks(boolean atRest) {
    return atRest ? setbacks.multipliedBy(6) : setbacks;
  }

  static JobPollRate of(RunMode mode) {
    return switch (mode) {
      // Flink pauses for a second before a restart, so FailureTolerance sees every restart.
      case ONCE -> new JobPollRate(Duration.ofMillis(700), ofSeconds(3));
      case CONTINUOUS -> new JobPollRate(ofSeconds(5), ofSeconds(15));
    };
  }
}
