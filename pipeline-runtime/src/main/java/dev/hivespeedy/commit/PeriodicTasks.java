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
 * Runs one kind of task for each period. It runs a period's task again when the task's inputs have
 * changed, and a few seconds after a failure. To have a task repeated, make a time one of its
 * inputs.
 */
final class PeriodicTasks {
  private static final Duration RETRY = Duration.ofSeconds(5);

  private record Run(
      Object inputs, Instant retryAt, Duration nextRetry, @Nullable RuntimeException failure) {}

  private final Duration longestRetry;
  private final Map<Period, Run> last = new ConcurrentHashMap<>();

  PeriodicTasks() {
    this(RETRY);
  }

  /** The pause after a failure doubles with each further one, up to {@code longestRetry}. */
  PeriodicTasks(Duration longestRetry) {
    this.longestRetry = longestRetry;
  }

  /** Runs the task if it is due. Returns the failure of its latest run, if that failed. */
  Optional<RuntimeException> run(Period period, Object inputs, Instant now, Runnable task) {
    Run run = last.get(period);
    if (run == null || !run.inputs().equals(inputs) || !now.isBefore(run.retryAt())) {
      Duration retry = run == null ? RETRY : run.nextRetry();
      try {
        task.run();
        run = new Run(inputs, Instant.MAX, RETRY, null);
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
