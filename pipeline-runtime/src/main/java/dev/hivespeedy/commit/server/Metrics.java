package dev.hivespeedy.commit.server;

import dev.hivespeedy.status.Backlog;
import dev.hivespeedy.status.BacklogStage;
import dev.hivespeedy.status.PeriodReport;
import dev.hivespeedy.store.RequestCounter;
import dev.hivespeedy.table.PipelineName;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Instant;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What the watcher's {@code /metrics} shows. Every series has the table's namespace and name. */
public final class Metrics {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final RequestCounter requests = new RequestCounter();
  private final Tags tableTags;
  private final Map<BacklogStage, Long> bytesDone = new EnumMap<>(BacklogStage.class);
  private final boolean standsAlone;

  private Metrics(PipelineName table, boolean standsAlone) {
    this.standsAlone = standsAlone;
    this.tableTags = Tags.of("namespace", table.namespace(), "table", table.name());
    registry.config().commonTags(tableTags);
    new JvmMemoryMetrics().bindTo(registry);
    for (RequestCounter.Kind kind : RequestCounter.Kind.values()) {
      FunctionCounter.builder("speedy_s3_requests", requests, all -> all.sent(kind))
          .description("The watcher's requests to S3, retries included")
          .tag("kind", kind.word())
          .register(registry);
    }
    FunctionCounter.builder("speedy_s3_retries", requests, RequestCounter::retries)
        .description("Those that followed a failed one")
        .register(registry);
    FunctionCounter.builder("speedy_s3_throttles", requests, RequestCounter::throttles)
        .description("Those that were answered with 503 or 429")
        .register(registry);
  }

  /** For a watcher whose table an operator looks after. */
  public static Metrics ofSidecar(PipelineName table) {
    return new Metrics(table, false);
  }

  /** For a whole pipeline with no operator. */
  public static Metrics ofPipeline(PipelineName table) {
    return new Metrics(table, true);
  }

  public MeterRegistry registry() {
    return registry;
  }

  /** For the watcher's stores to count in. */
  public RequestCounter requests() {
    return requests;
  }

  synchronized String scrape(WatcherView view, Instant now) {
    // Each scrape gets a new registry for the gauges, so that a series with no value is absent.
    var gauges = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    gauges.config().commonTags(tableTags);
    var table = new TableMetrics(gauges, view, now);
    table.set();
    if (standsAlone) {
      table.setOverdue();
    }
    if (view.isRead()) {
      pace(view.overview().period(view.overview().next(now)));
    }
    return registry.scrape() + gauges.scrape();
  }

  /** A counter that starts over with each build, which {@code rate()} takes in its stride. */
  private void pace(Optional<PeriodReport> next) {
    for (BacklogStage stage : List.of(BacklogStage.READ, BacklogStage.CONVERT)) {
      long bytes = next.map(report -> report.backlog(stage)).orElse(Backlog.NONE).bytesDone();
      if (bytesDone.put(stage, bytes) == null) {
        FunctionCounter.builder(
                "speedy_processed_bytes", bytesDone, done -> done.getOrDefault(stage, 0L))
            .description("How much of the next period has passed the stage")
            .tag("stage", stage.word())
            .register(registry);
      }
    }
  }
}
