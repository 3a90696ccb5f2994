package dev.hivespeedy.flink;

import java.util.Locale;
import java.util.Map;
import java.util.function.LongConsumer;
import org.apache.flink.api.common.functions.RuntimeContext;

/** What a job has done since it last started. Unlike the ledger, it moves between checkpoints. */
public enum JobCounters {
  RAW_FILES_READ,
  RECORDS_READ,
  ROWS_CONVERTED;

  /** Adds to an accumulator, for the progress log, and to a metric. */
  public LongConsumer counter(RuntimeContext context) {
    LongConsumer accumulator = context.getLongCounter(name())::add;
    String metric = "speedy_" + name().toLowerCase(Locale.ROOT) + "_total";
    return accumulator.andThen(context.getMetricGroup().counter(metric)::inc);
  }

  public long in(Map<String, Object> accumulators) {
    return accumulators.get(name()) instanceof Long count ? count : 0;
  }
}
