package dev.hivespeedy.cli.run;

import static java.time.Duration.ofSeconds;

import dev.hivespeedy.ingest.plan.RunMode;
import java.time.Duration;

/**
 * How often the embedded jobs are looked at. A continuous run mostly rests, and the looks would
 * then be most of its cost.
 *
 * @param restarts between two looks for a restart
 * @param progress between two lines of progress
 */
record JobPollRate(Duration restarts, Duration progress) {
  static JobPollRate of(RunMode mode) {
    return switch (mode) {
      // Less than the pause before a restart, so that Patience hears of each.
      case ONCE -> new JobPollRate(Duration.ofMillis(700), ofSeconds(3));
      case CONTINUOUS -> new JobPollRate(ofSeconds(5), ofSeconds(15));
    };
  }
}
