package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.BuildLedger;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.PollingProcess;
import dev.hivespeedy.simulation.Program;
import dev.hivespeedy.table.Table;
import java.time.InstantSource;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.Map;
import java.util.Queue;
import java.util.random.RandomGenerator;

/** The convert job's real steps, with queues where Flink has channels. */
public final class SimulatedConvert implements Program {
  private final Table table;
  private final InstantSource clock;
  private final RandomGenerator random;
  private final Ledger ledger;
  private final LedgerPoller poller;
  private final Dispatcher dispatcher;
  private final Worker worker;
  private final Queue<TaskBatch> batches = new ArrayDeque<>();
  private final Queue<TaskResults> results = new ArrayDeque<>();
  private final Map<BuildId, BuildLedger> logs = new HashMap<>();

  public SimulatedConvert(
      Table table, PipelineStores storage, InstantSource clock, RandomGenerator random) {
    this.table = table;
    this.clock = clock;
    this.random = random;
    ledger = storage.ledger();
    dispatcher = new Dispatcher(2, clock.instant());
    poller = new LedgerPoller(ledger, PollingProcess.CONVERT_JOB);
    worker = new Worker(storage, table, Fixtures.budget());
  }

  @Override
  public void step() {
    int choice = random.nextInt(3);
    if (choice == 0 && !results.isEmpty()) {
      log();
    } else if (choice <= 1 && !batches.isEmpty()) {
      work();
    } else {
      dispatch();
    }
  }

  @Override
  public void catchUp() {
    dispatch();
    while (!batches.isEmpty()) {
      work();
    }
    while (!results.isEmpty()) {
      log();
    }
  }

  private void dispatch() {
    batches.addAll(dispatcher.poll(poller, table, clock.instant()));
  }

  private void work() {
    results.add(worker.run(batches.remove(), clock));
  }

  private void log() {
    TaskResults next = results.remove();
    logs.computeIfAbsent(next.build(), ledger::build).appendWork(next.record());
  }
}
