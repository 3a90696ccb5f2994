package dev.hivespeedy.operator;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.Pipeline;
import dev.hivespeedy.operator.status.JobReading;
import dev.hivespeedy.operator.status.Readiness;
import dev.hivespeedy.operator.status.ReadyReason;
import dev.hivespeedy.operator.status.Statuses;
import dev.hivespeedy.operator.status.WatcherReading;
import dev.hivespeedy.table.InvalidTableException;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import java.net.URI;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One pass over a table: observe, validate, apply, report. */
@ControllerConfiguration(
    name = "tables",
    fieldManager = TableReconciler.FIELD_MANAGER,
    // Seeing our own status writes makes up for any that was skipped over a stale cache.
    generationAwareEventProcessing = false,
    maxReconciliationInterval =
        @MaxReconciliationInterval(interval = 5, timeUnit = TimeUnit.MINUTES))
final class TableReconciler implements Reconciler<TableResource> {
  static final String FIELD_MANAGER = "hive-speedy";

  private static final Logger LOG = LoggerFactory.getLogger(TableReconciler.class);
  private static final Duration RETRY_APPLY = Duration.ofSeconds(10);

  private final Settings settings;
  private final OperatorMetrics metrics;
  private final Clock clock;
  private final Children children;
  private final WatcherPoller watchers;

  TableReconciler(
      KubernetesClient client, Settings settings, OperatorMetrics metrics, Clock clock) {
    this.settings = settings;
    this.metrics = metrics;
    this.clock = clock;
    this.children = new Children(client);
    this.watchers = new WatcherPoller(this::watcherAddresses, settings.pollInterval());
  }

  @Override
  public List<EventSource<?, TableResource>> prepareEventSources(
      EventSourceContext<TableResource> context) {
    metrics.follow(context.getPrimaryCache()::list);
    List<EventSource<?, TableResource>> sources = new ArrayList<>(children.watch(context));
    sources.add(watchers);
    return sources;
  }

  @Override
  public UpdateControl<TableResource> reconcile(
      TableResource table, Context<TableResource> context) {
    return metrics.timePass(() -> pass(table));
  }

  private UpdateControl<TableResource> pass(TableResource table) {
    // Observing comes first, so that a bad edit does not freeze the status of the periods.
    WatcherReading watcher = watchers.reading(ResourceID.fromResource(table));
    try {
      Pipeline pipeline = Pipeline.of(table, table.getSpec(), settings.pipeline());
      List<JobReading> jobs = jobsAmong(children.apply(pipeline.children()));
      return Readiness.of(pipeline.isSuspended(), jobs, watcher)
          .map(readiness -> report(table, readiness, watcher))
          .orElseGet(UpdateControl::noUpdate);
    } catch (InvalidTableException e) {
      return report(table, Readiness.invalid(e), watcher);
    } catch (ApplyException e) {
      var failed = new Readiness(ReadyReason.APPLY_FAILED, String.valueOf(e.getMessage()));
      return report(table, failed, watcher).rescheduleAfter(RETRY_APPLY);
    }
  }

  private static List<JobReading> jobsAmong(List<GenericKubernetesResource> children) {
    return children.stream()
        .filter(child -> child.getKind().equals(ChildKind.FLINK_DEPLOYMENT.kind()))
        .map(JobReading::of)
        .toList();
  }

  private UpdateControl<TableResource> report(
      TableResource table, Readiness readiness, WatcherReading watcher) {
    HiveSpeedyTableStatus status =
        Statuses.next(
            table.getStatus(),
            table.getMetadata().getGeneration(),
            readiness,
            watcher,
            clock.instant());
    if (status.equals(table.getStatus())) {
      return UpdateControl.noUpdate();
    }
    LOG.info("{}: {}", readiness.reason().word(), readiness.message());
    var patch = new TableResource();
    patch.setMetadata(
        new ObjectMetaBuilder()
            .withNamespace(table.getMetadata().getNamespace())
            .withName(table.getMetadata().getName())
            .build());
    patch.setStatus(status);
    return UpdateControl.patchStatus(patch);
  }

  /** A table has a watcher to ask for as long as it owns a Service, valid or not. */
  private Map<ResourceID, URI> watcherAddresses() {
    Map<ResourceID, URI> addresses = new HashMap<>();
    for (GenericKubernetesResource service : children.all(ChildKind.SERVICE)) {
      URI url =
          settings.watcher(service.getMetadata().getNamespace(), service.getMetadata().getName());
      Children.owners(service).forEach(table -> addresses.put(table, url));
    }
    return addresses;
  }
}
