package dev.hivespeedy.convert;

import dev.hivespeedy.flink.JobCounters;
import dev.hivespeedy.flink.RequestMetrics;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.flink.TaskManagerMemory;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.RequestCounter;
import dev.hivespeedy.table.Table;
import java.time.InstantSource;
import java.util.function.LongConsumer;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;

/** Runs a {@link Worker} in Flink, on one batch of tasks at a time. */
final class WorkFunction extends RichMapFunction<TaskBatch, TaskResults> {
  private static final long serialVersionUID = 1L;

  private final SettledResource resource;
  private transient Worker worker;
  private transient LongConsumer rows;

  WorkFunction(SettledResource resource) {
    this.resource = resource;
  }

  @Override
  public void open(OpenContext context) {
    Table table = resource.table();
    RequestCounter requests = RequestMetrics.in(getRuntimeContext().getMetricGroup());
    worker =
        new Worker(
            PipelineStores.of(table, requests),
            table,
            TaskManagerMemory.budget(getRuntimeContext(), table));
    rows = JobCounters.ROWS_CONVERTED.total(getRuntimeContext());
  }

  @Override
  public TaskResults map(TaskBatch batch) {
    TaskResults results = worker.run(batch, InstantSource.system());
    rows.accept(results.convertedRows());
    return results;
  }
}
