package dev.hivespeedy.cli;

import dev.hivespeedy.commit.Watcher;
import dev.hivespeedy.commit.WatcherServer;
import dev.hivespeedy.embedded.Access;
import dev.hivespeedy.job.LiveTable;
import dev.hivespeedy.ledger.Follower;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Table;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.concurrent.Callable;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "watch", description = "Runs the commit watcher alone, as its sidecar does.")
final class WatchCommand implements Callable<Integer> {
  @Mixin private TableOption file;

  @Option(
      names = "--listen",
      paramLabel = "HOST:PORT",
      converter = Address.class,
      defaultValue = "127.0.0.1:8090",
      description = "Where to serve /status, /metrics and /healthz. Default: ${DEFAULT-VALUE}.")
  private InetSocketAddress listen;

  @Override
  public Integer call() throws IOException, InterruptedException {
    var settings = new LiveTable(file.resource(), Clock.systemUTC());
    var meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    var watcher = new Watcher(settings, Storage.of(settings.get()), Clock.systemUTC(), meters);
    try (var unused = new WatcherServer(listen, watcher::status, meters)) {
      boolean looked = false;
      while (true) {
        watcher.pass();
        if (!looked && watcher.status().error() == null) {
          looked = true;
          lookAtOtherStores(settings.get());
        }
        Thread.sleep(Follower.TICK.toMillis());
      }
    }
  }

  /** The watcher tells of the table's store itself, and would wait in silence for the others. */
  private static void lookAtOtherStores(Table table) {
    try {
      Access.open(table);
    } catch (StoreException e) {
      LoggerFactory.getLogger(WatchCommand.class).warn("The watcher goes on: {}", e.getMessage());
    }
  }
}
