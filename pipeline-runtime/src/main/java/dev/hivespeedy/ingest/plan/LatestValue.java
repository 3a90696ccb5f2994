package dev.hivespeedy.ingest.plan;

import org.apache.flink.api.common.accumulators.Accumulator;
import org.apache.flink.api.common.accumulators.SimpleAccumulator;

/**
 * An accumulator that keeps only the last value that was added. Flink's REST API shows
 * accumulators, so the Kubernetes operator can read from this one which settings the planner is
 * using.
 */
final class LatestValue implements SimpleAccumulator<String> {
  private static final long serialVersionUID = 1L;

  private volatile String value = "";

  @Override
  public void add(String newer) {
    value = newer;
  }

  @Override
  public String getLocalValue() {
    return value;
  }

  @Override
  public void resetLocal() {
    value = "";
  }

  @Override
  public void merge(Accumulator<String, String> other) {
    value = other.getLocalValue();
  }

  @Override
  public LatestValue clone() {
    var copy = new LatestValue();
    copy.add(value);
    return copy;
  }
}
