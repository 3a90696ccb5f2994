package dev.hivespeedy.commit.server;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MultiGauge;
import io.micrometer.core.instrument.Tags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gauges whose series are set anew for each scrape, so that one with no value is absent. */
final class Gauges {
  private final MeterRegistry registry;
  private final Map<String, MultiGauge> gauges = new HashMap<>();
  private final Map<MultiGauge, List<MultiGauge.Row<?>>> rows = new HashMap<>();

  /** One metric. */
  interface Family {
    /** The labels come as a key, its value, and so on. */
    void set(Number value, String... labels);
  }

  Gauges(MeterRegistry registry) {
    this.registry = registry;
  }

  Family named(String name, String help) {
    MultiGauge gauge =
        gauges.computeIfAbsent(
            name, unused -> MultiGauge.builder(name).description(help).register(registry));
    List<MultiGauge.Row<?>> series = rows.computeIfAbsent(gauge, unused -> new ArrayList<>());
    return (value, labels) -> series.add(MultiGauge.Row.of(Tags.of(labels), value));
  }

  /** Puts the series that were set since the last call in place of the earlier ones. */
  void publish() {
    rows.forEach(
        (gauge, series) -> {
          gauge.register(series, true);
          series.clear();
        });
  }
}
