package dev.hivespeedy.convert;

import dev.hivespeedy.flink.JobCounters;
import dev.hivespeedy.flink.RequestMetrics;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.ledger.BuildLedger;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.pipeline.PipelineStores;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichFlatMapFunction;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.util.Collector;

/**
 * Appends the results of tasks to their builds' work logs. It has a single subtask, so that workers
 * never compete for the number of a log's next record. The {@link Dispatcher} reads the results
 * back, and hands out a join for converted chunks. Once a build is prepared, the commit watcher's
 * {@code Committer} takes over.
 */
final class WorkLogFunction extends RichFlatMapFunction<TaskResults, Void> {
  private static final long serialVersionUID = 1L;
  private static final int MAX_CACHED_BUILDS = 100;

  private final SettledResource resource;
  private transient Ledger ledger;
  private transient Map<BuildId, BuildLedger> builds;
  private transient Counter progress;

  WorkLogFunction(SettledResource resource) {
    this.resource = resource;
  }

  @Override
  public void open(OpenContext context) {
    MetricGroup metrics = getRuntimeContext().getMetricGroup();
    ledger = PipelineStores.of(resource.table(), RequestMetrics.in(metrics)).ledger();
    builds = new HashMap<>();
    progress = JobCounters.ROWS_CONVERTED.progress(metrics, 0);
  }

  @Override
  public void flatMap(TaskResults results, Collector<Void> unused) {
    if (builds.size() > MAX_CACHED_BUILDS) {
      builds.clear();
    }
    builds.computeIfAbsent(results.build(), ledger::build).appendWork(results.record());
    // Rows count as progress only once they are logged, since a failover converts the others again.
    progress.inc(results.convertedRows());
  }
}
