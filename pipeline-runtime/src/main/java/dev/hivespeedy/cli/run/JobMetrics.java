package dev.hivespeedy.cli.run;

import static java.util.Objects.requireNonNull;

import dev.hivespeedy.flink.JobCounters;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.flink.metrics.Counter;
import org.apache.flink.metrics.Gauge;
import org.apache.flink.metrics.Metric;
import org.apache.flink.runtime.metrics.MetricRegistryConfiguration;
import org.apache.flink.runtime.metrics.MetricRegistryImpl;
import org.apache.flink.runtime.metrics.groups.AbstractMetricGroup;

/**
 * The metric registry of the embedded Flink. It copies the jobs' metrics into the watcher's
 * registry, under the names that Flink's Prometheus reporter gives them on a cluster. That reporter
 * is not used, because it would open a second port on every interface.
 */
@SuppressWarnings("rawtypes") // Flink 1.20 declares the groups without their type argument.
final class JobMetrics extends MetricRegistryImpl {
  private static final Pattern WANTED =
      Pattern.compile(".*_speedy_.*|flink_jobmanager_job_(num|lastCheckpoint(Size|Duration)).*");

  private static final String SUBTASK = "<subtask_index>";

  /**
   * The variables that become labels. Ids and attempt numbers would start new series at each
   * restart.
   */
  private static final Set<String> LABELS =
      Set.of("<job_name>", "<operator_name>", SUBTASK, "<kind>");

  private final MeterRegistry registry;
  private final ProgressCounts progress;
  private final IdentityHashMap<Metric, Meter> meters = new IdentityHashMap<>();

  JobMetrics(
      MetricRegistryConfiguration settings, MeterRegistry registry, ProgressCounts progress) {
    super(settings);
    this.registry = registry;
    this.progress = progress;
  }

  @Override
  public synchronized void register(Metric metric, String name, AbstractMetricGroup rawGroup) {
    AbstractMetricGroup<?> group = rawGroup;
    for (JobCounters kind : JobCounters.values()) {
      if (name.equals(kind.progressMetric()) && metric instanceof Counter counter) {
        progress.register(kind, requireNonNull(group.getAllVariables().get(SUBTASK)), counter);
      }
    }
    String scope = group.getLogicalScope(word -> word, '_');
    String scoped = "flink_" + scope + "_" + name;
    if (!WANTED.matcher(scoped).matches()) {
      return;
    }
    Tags tags = Tags.empty();
    for (var variable : group.getAllVariables().entrySet()) {
      if (LABELS.contains(variable.getKey())) {
        tags = tags.and(variable.getKey().replaceAll("[<>]", ""), variable.getValue());
      }
    }
    meters.put(
        metric,
        scoped.endsWith("_total")
            ? FunctionCounter.builder(scoped, metric, JobMetrics::value)
                .tags(tags)
                .register(registry)
            : io.micrometer.core.instrument.Gauge.builder(scoped, metric, JobMetrics::value)
                .tags(tags)
                .register(registry));
  }

  private static double value(Metric metric) {
    if (metric instanceof Counter counter) {
      return counter.getCount();
    }
    return metric instanceof Gauge<?> gauge && gauge.getValue() instanceof Number number
        ? number.doubleValue()
        : Double.NaN;
  }

  @Override
  public synchronized void unregister(Metric metric, String name, AbstractMetricGroup group) {
    Meter meter = meters.remove(metric);
    if (meter != null) {
      registry.remove(meter);
    }
  }
}
