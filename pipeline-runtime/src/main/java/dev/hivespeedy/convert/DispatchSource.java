package dev.hivespeedy.convert;

import dev.hivespeedy.flink.LiveTable;
import dev.hivespeedy.flink.RequestMetrics;
import dev.hivespeedy.flink.ResourceFile;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.move.LedgerMove;
import dev.hivespeedy.store.RequestCounter;
import dev.hivespeedy.table.Table;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import org.apache.flink.streaming.api.functions.source.RichSourceFunction;

/** Watches the ledger, and runs the {@link Dispatcher} on what it finds. */
@SuppressWarnings("deprecation") // A polling loop with no splits needs no more than this.
final class DispatchSource extends RichSourceFunction<TaskBatch> {
  private static final long serialVersionUID = 1L;
  private static final Duration MOVE_POLL = Duration.ofSeconds(2);

  private final ResourceFile resource;
  private volatile boolean cancelled;

  DispatchSource(ResourceFile resource) {
    this.resource = resource;
  }

  @Override
  public void run(SourceContext<TaskBatch> context) throws InterruptedException {
    var settings = new LiveTable(resource, Clock.systemUTC());
    Table table = settings.get();
    RequestCounter requests = RequestMetrics.in(getRuntimeContext().getMetricGroup());
    PipelineStores storage = PipelineStores.of(table, requests);
    // An upgrade restarts the ingest job, which moves the ledger, only once this job runs.
    var move = new LedgerMove(table, storage);
    while (!cancelled && move.isPending()) {
      Thread.sleep(MOVE_POLL.toMillis());
    }
    Ledger ledger = storage.ledger();
    ledger.checkFormat();
    var follower = new LedgerPoller(ledger);
    var dispatcher = new Dispatcher(table.flink().convertParallelism());
    while (!cancelled) {
      for (TaskBatch batch : dispatcher.poll(follower, settings.get(), Instant.now())) {
        synchronized (context.getCheckpointLock()) {
          context.collect(batch);
        }
      }
      Thread.sleep(follower.nap(Instant.now()).toMillis());
    }
  }

  @Override
  public void cancel() {
    cancelled = true;
  }
}
