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
  private final boolean hasNoOperator;

  private Metrics(PipelineName table, boolean hasNoOperator) {
    this.hasNoOperator = hasNoOperator;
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
        .description("The watcher's requests that followed a failed one")
        .register(registry);
    FunctionCounter.builder("speedy_s3_throttles", requests, RequestCounter::throttles)
        .description("The watcher's requests that were answered with 503 or 429")
        .register(registry);
  }

  /** Creates the metrics of a watcher on Kubernetes, where the operator exports the rest. */
  public static Metrics ofSidecar(PipelineName table) {
    return new Metrics(table, false);
  }

  /** Creates the metrics of {@code speedy run}, which has no operator. */
  public static Metrics ofPipeline(PipelineName table) {
    return new Metrics(table, true);
  }

  public MeterRegistry registry() {
    return registry;
  }

  /** Returns the counter that the watcher's stores count their requests in. */
  public RequestCounter requests() {
    return requests;
  }

  synchronized String scrape(WatcherView view, Instant now) {
    // Each scrape gets a new registry for the gauges, so that a series with no value is absent.
    var gauges = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    gauges.config().commonTags(tableTags);
    var table = new TableMetrics(gauges, view, now);
    table.set();
    if (hasNoOperator) {
      table.setOverdue();
    }
    if (view.isRead()) {
      countProcessedBytes(view.overview().period(view.overview().next(now)));
    }
    return registry.scrape() + gauges.scrape();
  }

  /**
   * Updates the counters of processed bytes. They start over with each build, which Prometheus
   * takes for a reset.
   */
  private void countProcessedBytes(Optional<PeriodReport> next) {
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
