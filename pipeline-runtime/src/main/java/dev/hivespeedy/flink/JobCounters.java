package dev.hivespeedy.flink;

import java.util.Locale;
import java.util.function.LongConsumer;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.metrics.SimpleCounter;

/** What the jobs count. These counts move between checkpoints, which those of the ledger do not. */
public enum JobCounters {
  RAW_FILES_READ,
  RECORDS_READ,
  ROWS_CONVERTED;

  /**
   * Registers the count of all work since the task last started, as a metric and as an accumulator.
   * It starts at 0 after a failover, as Prometheus expects of a counter.
   */
  public LongConsumer total(RuntimeContext context) {
    LongConsumer accumulator = context.getLongCounter(name())::add;
    return accumulator.andThen(
        context.getMetricGroup().counter("speedy_" + word() + "_total")::inc);
  }

  /** Registers the count that {@code speedy run} shows as progress, starting at {@code start}. */
  public Counter progress(MetricGroup metrics, long start) {
    var counter = new SimpleCounter();
    counter.inc(start);
    return metrics.counter(progressMetric(), counter);
  }

  public String progressMetric() {
    return "progress_" + word();
  }

  private String word() {
    return name().toLowerCase(Locale.ROOT);
  }
}
