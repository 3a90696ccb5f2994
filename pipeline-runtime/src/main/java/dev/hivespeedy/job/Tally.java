package dev.hivespeedy.job;

import java.util.Map;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.RuntimeContext;

/** What a job has done since it last started. Unlike the ledger, it moves between checkpoints. */
public enum Tally {
  RAW_FILES_READ,
  RECORDS_READ,
  ROWS_CONVERTED;

  public LongCounter counter(RuntimeContext context) {
    return context.getLongCounter(name());
  }

  public long in(Map<String, Object> accumulators) {
    return accumulators.get(name()) instanceof Long count ? count : 0;
  }
}
