package dev.hivespeedy.convert;

import dev.hivespeedy.job.RequestMetrics;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.job.Tally;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.WorkEntry;
import dev.hivespeedy.store.Requests;
import dev.hivespeedy.table.Table;
import java.util.function.LongConsumer;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;

/** Runs a {@link Worker}. */
final class WorkFunction extends RichMapFunction<Batch, Results> {
  private static final long serialVersionUID = 1L;

  private final Resource resource;
  private transient Worker worker;
  private transient LongConsumer rows;

  WorkFunction(Resource resource) {
    this.resource = resource;
  }

  @Override
  public void open(OpenContext context) {
    Table table = resource.table();
    Requests requests = RequestMetrics.in(getRuntimeContext().getMetricGroup());
    worker = new Worker(Storage.of(table, requests), table);
    rows = Tally.ROWS_CONVERTED.counter(getRuntimeContext());
  }

  @Override
  public Results map(Batch batch) {
    Results results = worker.run(batch);
    for (WorkEntry entry : results.entries()) {
      if (entry instanceof WorkEntry.Converted converted) {
        converted.chunks().forEach(chunk -> rows.accept(chunk.rows()));
      }
    }
    return results;
  }
}
