package dev.hivespeedy.convert;

import dev.hivespeedy.job.Resource;
import dev.hivespeedy.job.Tally;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.WorkEntry;
import dev.hivespeedy.table.Table;
import org.apache.flink.api.common.accumulators.LongCounter;
import org.apache.flink.api.common.functions.OpenContext;
import org.apache.flink.api.common.functions.RichMapFunction;

/** Runs a {@link Worker}. */
final class WorkFunction extends RichMapFunction<Batch, Results> {
  private static final long serialVersionUID = 1L;

  private final Resource resource;
  private transient Worker worker;
  private transient LongCounter rows;

  WorkFunction(Resource resource) {
    this.resource = resource;
  }

  @Override
  public void open(OpenContext context) {
    Table table = resource.table();
    worker = new Worker(Storage.of(table), table.partitioning());
    rows = Tally.ROWS_CONVERTED.counter(getRuntimeContext());
  }

  @Override
  public Results map(Batch batch) {
    Results results = worker.run(batch);
    for (WorkEntry entry : results.entries()) {
      if (entry instanceof WorkEntry.Converted converted) {
        converted.chunks().forEach(chunk -> rows.add(chunk.rows()));
      }
    }
    return results;
  }
}
