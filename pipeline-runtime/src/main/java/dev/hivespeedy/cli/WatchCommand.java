package dev.hivespeedy.cli;

import dev.hivespeedy.cli.run.StoreAccessCheck;
import dev.hivespeedy.commit.CommitWatcher;
import dev.hivespeedy.commit.server.Metrics;
import dev.hivespeedy.commit.server.WatcherServer;
import dev.hivespeedy.flink.LiveTable;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.List;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "watch", description = "Runs the commit watcher alone, as its sidecar does.")
final class WatchCommand extends TableSubcommand {
  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = AddressArgument.class,
      defaultValue = "127.0.0.1:8090",
      description =
          "Where to serve its page, /status, /metrics and /healthz. Default: ${DEFAULT-VALUE}.")
  private InetSocketAddress listen;

  @Override
  public Integer call() throws IOException, InterruptedException {
    Clock clock = Clock.systemUTC();
    ResourceText resource = unsettled();
    Table written = resource.asWritten().withDefaultLayout();
    Logs.about(written);
    var metrics = Metrics.ofSidecar(written.pipeline());
    PipelineStores storage = PipelineStores.of(written, metrics.requests());
    var starting = new Overview(written, List.of(), "Reading the ledger");
    try (var monitor = new WatcherServer(listen, starting, storage, metrics, clock)) {
      SettledResource settled =
          resource.awaitSettled(error -> monitor.show(new Overview(written, List.of(), error)));
      var settings = new LiveTable(settled, clock);
      var watcher = new CommitWatcher(settings, storage, clock, metrics.registry());
      boolean storesChecked = false;
      while (true) {
        watcher.pass();
        monitor.show(watcher.overview());
        if (!storesChecked && watcher.overview().error() == null) {
          storesChecked = true;
          checkOtherStores(settings.get());
        }
        Thread.sleep(watcher.nap().toMillis());
      }
    }
  }

  /**
   * Logs a warning if the source or staging is inaccessible. The watcher itself reports only
   * failures of the table's store, and would otherwise wait in silence.
   */
  private static void checkOtherStores(Table table) {
    try {
      StoreAccessCheck.open(table);
    } catch (StoreException e) {
      LoggerFactory.getLogger(WatchCommand.class)
          .warn("The watcher keeps running, but a store is inaccessible: {}", e.getMessage());
    }
  }
}
