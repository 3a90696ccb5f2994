package dev.hivespeedy.embedded;

import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.commit.Watcher;
import dev.hivespeedy.commit.WatcherServer;
import dev.hivespeedy.convert.ConvertJob;
import dev.hivespeedy.ingest.IngestJob;
import dev.hivespeedy.ingest.Mode;
import dev.hivespeedy.job.LiveTable;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.ledger.Follower;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.table.Table;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code speedy run} runs. */
public final class Pipeline {
  /** How long {@code --once} bears a watcher that keeps failing. */
  private static final Duration PATIENCE = Duration.ofSeconds(30);

  private Pipeline() {}

  /**
   * Returns only in {@link Mode#ONCE}, with the periods that are in progress or within their
   * horizon.
   *
   * @param listen where to serve the watcher's routes, if anywhere
   */
  public static List<PeriodStatus> run(
      Resource resource, Mode mode, @Nullable InetSocketAddress listen) throws Exception {
    Clock clock = Clock.systemUTC();
    var settings = new LiveTable(resource, clock);
    Table table = settings.get();
    Storage storage = Storage.of(table);
    checkAccess(table, storage, clock.instant());

    var meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    var watcher = new Watcher(settings, storage, clock, meters);
    // Lifts holds that have been cured, before the planner can take them for settled.
    watcher.catchUp();
    try (var unused = listen == null ? null : new WatcherServer(listen, watcher::status, meters);
        var state = StateFolder.claim(table);
        var flink = new EmbeddedFlink(table, mode)) {
      EmbeddedJob ingest =
          flink.submit("ingest", env -> IngestJob.define(env, resource, mode), state);
      EmbeddedJob convert = flink.submit("convert", env -> ConvertJob.define(env, resource), null);
      watch(watcher, ingest, convert, mode, clock);
    }
    watcher.catchUp();
    watcher.checkLastPass();
    return watcher.status().periods();
  }

  /** A wrong key or bucket should give one message, not a job that restarts. */
  private static void checkAccess(Table table, Storage storage, Instant now) {
    var period = table.partitioning().calendar().periodAt(now);
    String prefix = table.source().layout().prefixes(period).get(0);
    storage.source().folders(prefix);
    storage.staging().folders("");
    storage.ledger().checkOwner(table);
  }

  private static void watch(
      Watcher watcher, EmbeddedJob ingest, EmbeddedJob convert, Mode mode, Clock clock)
      throws Exception {
    var progress = new Progress(ingest, convert, clock.instant());
    Instant healthyAt = clock.instant();
    while (!ingest.hasFinished() && !convert.hasFinished()) {
      watcher.pass();
      Instant now = clock.instant();
      if (watcher.status().error() == null) {
        healthyAt = now;
      } else if (mode == Mode.ONCE && now.isAfter(healthyAt.plus(PATIENCE))) {
        watcher.checkLastPass();
      }
      progress.report(now);
      Thread.sleep(Follower.TICK.toMillis());
    }
  }
}
