package dev.hivespeedy.commit;

import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * One chore for each period, done again when its inputs change, when it has failed, or in a while.
 */
final class PeriodicTasks {
  private static final Duration RETRY = Duration.ofSeconds(5);

  private record Run(
      Object inputs, Instant again, Duration nextRetry, @Nullable RuntimeException failure) {}

  private final Duration interval;
  private final Duration longestRetry;
  private final Map<Period, Run> last = new ConcurrentHashMap<>();

  PeriodicTasks(Duration interval) {
    this(interval, RETRY);
  }

  /** The pause after a failure doubles, up to {@code longestRetry}. */
  PeriodicTasks(Duration interval, Duration longestRetry) {
    this.interval = interval;
    this.longestRetry = longestRetry;
  }

  /** Does the chore if it is due. Gives the failure of its latest run, if that failed. */
  Optional<RuntimeException> run(Period period, Object inputs, Instant now, Runnable chore) {
    Run run = last.get(period);
    if (run == null || !run.inputs().equals(inputs) || !now.isBefore(run.again())) {
      Duration retry = run == null ? RETRY : run.nextRetry();
      try {
        chore.run();
        run = new Run(inputs, now.plus(interval), RETRY, null);
      } catch (RuntimeException e) {
        run =
            new Run(
                inputs, now.plus(retry), ObjectUtils.min(retry.multipliedBy(2), longestRetry), e);
      }
      last.put(period, run);
    }
    return Optional.ofNullable(run.failure());
  }

  void keepOnly(Collection<Period> periods) {
    last.keySet().retainAll(new HashSet<>(periods));
  }
}
