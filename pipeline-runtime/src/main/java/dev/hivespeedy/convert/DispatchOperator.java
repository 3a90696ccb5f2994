package dev.hivespeedy.convert;

import dev.hivespeedy.flink.LiveTable;
import dev.hivespeedy.flink.PollingOperator;
import dev.hivespeedy.flink.RequestMetrics;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.PollingProcess;
import dev.hivespeedy.pipeline.move.LedgerMove;
import dev.hivespeedy.table.Table;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;

/**
 * Runs the {@link Dispatcher} in Flink: polls the ledger, and emits the tasks that it calls for.
 * The operator has no state, because after a restart the ledger shows which tasks are still to do.
 */
final class DispatchOperator extends PollingOperator<TaskBatch> {
  private static final long serialVersionUID = 1L;
  private static final Duration MOVE_POLL = Duration.ofSeconds(2);

  private final SettledResource resource;

  DispatchOperator(SettledResource resource) {
    this.resource = resource;
  }

  @Override
  protected void poll() throws InterruptedException {
    var settings = new LiveTable(resource, Clock.systemUTC());
    Table table = settings.get();
    PipelineStores storage = PipelineStores.of(table, RequestMetrics.in(getMetricGroup()));
    // The ingest job moves the ledger, and an upgrade restarts it only once the convert job runs.
    // So the convert job waits for the move here, where it already counts as running.
    var move = new LedgerMove(table, storage);
    while (move.isPending()) {
      sleep(MOVE_POLL);
    }
    Ledger ledger = storage.ledger();
    ledger.checkFormat();
    var poller = new LedgerPoller(ledger, PollingProcess.CONVERT_JOB);
    var dispatcher = new Dispatcher(table.flink().convertParallelism(), Instant.now());
    while (true) {
      emit(dispatcher.poll(poller, settings.get(), Instant.now()), () -> {});
      sleep(poller.nap(Instant.now()));
    }
  }
}
