package dev.hivespeedy.operator;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.operator.observed.ConditionType;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.Timer;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.ToIntFunction;
import java.util.stream.Stream;

/** What {@code /metrics} shows. */
final class OperatorMetrics {
  private final PrometheusMeterRegistry registry =
      new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
  private final Timer reconciliations =
      Timer.builder("speedy.operator.reconcile.duration")
          .description("Passes over one table")
          .register(registry);
  private final MultiGauge ready =
      MultiGauge.builder("speedy.table.ready")
          .description("1 if the table's Ready condition is True, else 0")
          .register(registry);
  private final MultiGauge held =
      MultiGauge.builder("speedy.table.held.periods")
          .description("Periods that cannot be committed until a person acts")
          .register(registry);
  private volatile Supplier<Stream<TableResource>> tables = Stream::empty;

  OperatorMetrics() {
    new JvmMemoryMetrics().bindTo(registry);
    new JvmThreadMetrics().bindTo(registry);
    new ProcessorMetrics().bindTo(registry);
  }

  /** Tables are listed at each scrape, so that a deleted one leaves no series behind. */
  void follow(Supplier<Stream<TableResource>> tables) {
    this.tables = tables;
  }

  <T> T timePass(Supplier<T> pass) {
    Timer.Sample start = Timer.start(registry);
    try {
      return pass.get();
    } finally {
      start.stop(reconciliations);
    }
  }

  synchronized String scrape() {
    List<TableResource> known = tables.get().filter(table -> table.getStatus() != null).toList();
    refresh(ready, known, status -> ConditionType.READY.holdsIn(status) ? 1 : 0);
    refresh(held, known, HiveSpeedyTableStatus::heldPeriods);
    return registry.scrape();
  }

  private static void refresh(
      MultiGauge gauge, List<TableResource> tables, ToIntFunction<HiveSpeedyTableStatus> value) {
    gauge.register(
        tables.stream()
            .map(table -> MultiGauge.Row.of(tags(table), value.applyAsInt(table.getStatus())))
            .toList(),
        true);
  }

  private static Tags tags(TableResource table) {
    return Tags.of(
        "namespace", table.getMetadata().getNamespace(), "table", table.getMetadata().getName());
  }
}
