package dev.hivespeedy.cli.run;

import dev.hivespeedy.cli.run.EmbeddedJob.Restart;
import dev.hivespeedy.cli.run.EmbeddedJob.Setback;
import dev.hivespeedy.commit.CommitWatcher;
import dev.hivespeedy.commit.server.Metrics;
import dev.hivespeedy.commit.server.WatcherServer;
import dev.hivespeedy.convert.ConvertJob;
import dev.hivespeedy.flink.LiveTable;
import dev.hivespeedy.flink.ResourceFile;
import dev.hivespeedy.ingest.IngestJob;
import dev.hivespeedy.ingest.plan.RunMode;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.table.Table;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.ExecutionException;
import org.jspecify.annotations.Nullable;

/** What {@code speedy run} runs. */
public final class LocalPipeline {
  private static final Duration RETRY = Duration.ofMillis(700);

  private LocalPipeline() {}

  /**
   * Returns only in {@link RunMode#ONCE}, with the periods that are in progress or within their
   * horizon.
   *
   * @param listen where to serve the watcher's routes, if anywhere
   */
  public static Overview run(
      ResourceFile resource, RunMode mode, @Nullable InetSocketAddress listen) throws Exception {
    NativeLibraries.load();
    Clock clock = Clock.systemUTC();
    var settings = new LiveTable(resource, clock);
    Table table = settings.get();
    var metrics = Metrics.ofPipeline(table.pipeline());
    PipelineStores storage = PipelineStores.of(table, metrics.requests());
    StoreAccessCheck.require(table, storage);
    StoreAccessCheck.requireCatalog(table, storage, mode);

    var watcher = new CommitWatcher(settings, storage, clock, metrics.registry());
    var patience = new FailureTolerance(table, storage.ledger());
    // Lifts holds that have been cured, before the planner can take them for settled.
    watcher.catchUp();
    watcher.checkFormat();
    try (var monitor =
            listen == null
                ? null
                : new WatcherServer(listen, watcher.overview(), storage, metrics, clock);
        var state = StateFolder.claim(table);
        var flink = new EmbeddedFlink(table, mode, state, metrics.registry())) {
      EmbeddedJob ingest =
          flink.submit("ingest", env -> IngestJob.define(env, resource, mode), true);
      EmbeddedJob convert = flink.submit("convert", env -> ConvertJob.define(env, resource), false);
      var progress =
          new ProgressLog(flink.progress(), JobPollRate.of(mode).progress(), clock.instant());
      watch(watcher, monitor, List.of(ingest, convert), progress, mode, patience);
    }
    finish(watcher, patience, clock);
    return watcher.overview();
  }

  private static void watch(
      CommitWatcher watcher,
      @Nullable WatcherServer monitor,
      List<EmbeddedJob> jobs,
      ProgressLog progress,
      RunMode mode,
      FailureTolerance patience)
      throws Exception {
    var vigilance = JobPollRate.of(mode);
    Instant nextLook = Instant.now();
    while (!anyHasFinished(jobs)) {
      watcher.pass();
      if (monitor != null) {
        monitor.show(watcher.overview());
      }
      Instant now = Instant.now();
      if (mode == RunMode.ONCE && !patience.bearsPass(watcher.overview().error(), now)) {
        watcher.checkLastPass();
      }
      if (!now.isBefore(nextLook)) {
        nextLook = now.plus(vigilance.restarts());
        for (EmbeddedJob job : jobs) {
          Setback setback = job.newSetback().orElse(null);
          if (setback == null) {
            continue;
          }
          if (mode == RunMode.ONCE && !(setback instanceof Restart && patience.bearsRestart(now))) {
            throw new ExecutionException(setback.cause());
          }
          job.warnOf(setback);
        }
      }
      progress.report(now);
      Thread.sleep((mode == RunMode.ONCE ? LedgerPoller.TICK : watcher.nap()).toMillis());
    }
  }

  private static boolean anyHasFinished(List<EmbeddedJob> jobs)
      throws ExecutionException, InterruptedException {
    for (EmbeddedJob job : jobs) {
      if (job.hasFinished()) {
        return true;
      }
    }
    return false;
  }

  /** Ends with a pass that has seen all that the jobs wrote. */
  private static void finish(CommitWatcher watcher, FailureTolerance patience, Clock clock)
      throws InterruptedException {
    watcher.catchUp();
    while (watcher.overview().error() != null
        && patience.bearsPass(watcher.overview().error(), clock.instant())) {
      Thread.sleep(RETRY.toMillis());
      watcher.catchUp();
    }
    watcher.checkLastPass();
  }
}
