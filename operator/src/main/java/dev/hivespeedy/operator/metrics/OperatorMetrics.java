package dev.hivespeedy.operator.metrics;

import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.lifecycle.TableEvent;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Instant;
import java.time.InstantSource;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The metrics that the operator serves at {@code /metrics}. */
public final class OperatorMetrics {
  private static final String UPGRADES = "speedy.table.upgrades";
  private static final Map<TableEvent.Kind, String> UPGRADE_EVENTS =
      Map.of(
          TableEvent.Kind.UPGRADING, "started",
          TableEvent.Kind.UPGRADED, "finished",
          TableEvent.Kind.UPGRADE_STALLED, "stalled");

  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Timer reconciliations =
      Timer.builder("speedy.operator.reconcile.duration")
          .description("Passes over one table")
          .register(registry);
  private final Counter errors =
      Counter.builder("speedy.operator.reconcile.errors")
          .description("Passes that failed, and were tried again")
          .register(registry);
  private final InstantSource clock;
  private volatile Supplier<Stream<TableResource>> tables = Stream::empty;

  public OperatorMetrics(InstantSource clock) {
    this.clock = clock;
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new ProcessorMetrics().bindTo(registry);
  }

  /** Sets the source of tables. It is read at each scrape, so a deleted table leaves no series. */
  public void follow(Supplier<Stream<TableResource>> tables) {
    this.tables = tables;
  }

  public <T> T timePass(Supplier<T> pass) {
    Timer.Sample start = Timer.start(registry);
    try {
      return pass.get();
    } catch (RuntimeException e) {
      errors.increment();
      throw e;
    } finally {
      start.stop(reconciliations);
    }
  }

  public void count(HasMetadata table, TableEvent.Kind kind) {
    String event = UPGRADE_EVENTS.get(kind);
    if (event != null) {
      upgrades(table, event).increment();
    }
  }

  public synchronized String scrape() {
    Instant now = clock.instant();
    List<TableResource> known = tables.get().filter(table -> table.getStatus() != null).toList();
    var gauges = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    Set<Meter> upgrades = new HashSet<>();
    for (TableResource table : known) {
      for (TableGauge.Sample sample : TableGauge.samples(table, now)) {
        sample.gauge().register(sample.value(), tags(table).and(sample.tags()), gauges);
      }
      // Create each counter at 0: Prometheus sees no increase in a series that begins at 1.
      UPGRADE_EVENTS.values().forEach(event -> upgrades.add(upgrades(table, event)));
    }
    registry.find(UPGRADES).meters().stream()
        .filter(counter -> !upgrades.contains(counter))
        .forEach(registry::remove);
    return registry.scrape() + gauges.scrape();
  }

  private Counter upgrades(HasMetadata table, String event) {
    return Counter.builder(UPGRADES)
        .description("Upgrades of the table's jobs that this replica saw start, finish or stall")
        .tags(tags(table).and("event", event))
        .register(registry);
  }

  private static Tags tags(HasMetadata table) {
    return Tags.of(
        "namespace", table.getMetadata().getNamespace(), "table", table.getMetadata().getName());
  }
}
