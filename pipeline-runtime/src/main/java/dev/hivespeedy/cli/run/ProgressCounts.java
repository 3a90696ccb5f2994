package dev.hivespeedy.cli.run;

import dev.hivespeedy.flink.JobCounters;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.metrics.Counter;

/**
 * The jobs' counters of progress, which outlive a failover here. The counter of a failed subtask
 * stays until the restarted subtask registers its own.
 */
final class ProgressCounts {
  private final Map<JobCounters, Map<String, Counter>> bySubtask = new EnumMap<>(JobCounters.class);

  synchronized void register(JobCounters kind, String subtask, Counter counter) {
    Counter failed =
        bySubtask.computeIfAbsent(kind, unused -> new HashMap<>()).put(subtask, counter);
    // A reader restores its own counts from the checkpoint. Converted rows are in the ledger, so a
    // failover undoes none of them, and the new counter goes on from the old one.
    if (failed != null && kind == JobCounters.ROWS_CONVERTED) {
      counter.inc(failed.getCount());
    }
  }

  synchronized long of(JobCounters kind) {
    return bySubtask.getOrDefault(kind, Map.of()).values().stream()
        .mapToLong(Counter::getCount)
        .sum();
  }
}
