package dev.hivespeedy.operator;

import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.probe.Probes;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.javaoperatorsdk.operator.api.reconciler.Cleaner;
import io.javaoperatorsdk.operator.api.reconciler.Context;
import io.javaoperatorsdk.operator.api.reconciler.ControllerConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.DeleteControl;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.api.reconciler.MaxReconciliationInterval;
import io.javaoperatorsdk.operator.api.reconciler.Reconciler;
import io.javaoperatorsdk.operator.api.reconciler.UpdateControl;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.retry.GradualRetry;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** What the framework calls. It puts a {@link Pass} together, and says when to run it again. */
@ControllerConfiguration(
    name = "tables",
    fieldManager = Names.MANAGER,
    finalizerName = "hivespeedy.dev/stop-jobs",
    // Seeing our own status writes makes up for any that was skipped over a stale cache.
    generationAwareEventProcessing = false,
    maxReconciliationInterval =
        @MaxReconciliationInterval(interval = 5, timeUnit = TimeUnit.MINUTES))
@GradualRetry(maxAttempts = -1, initialInterval = 500, maxInterval = 30_000)
final class TableReconciler implements Reconciler<TableResource>, Cleaner<TableResource> {
  private final KubernetesClient client;
  private final Settings settings;
  private final OperatorMetrics metrics;
  private final InstantSource clock;
  private final Children children;
  private volatile @Nullable Pass pass;

  TableReconciler(
      KubernetesClient client, Settings settings, OperatorMetrics metrics, InstantSource clock) {
    this.client = client;
    this.settings = settings;
    this.metrics = metrics;
    this.clock = clock;
    this.children = new Children(client);
  }

  @Override
  public List<EventSource<?, TableResource>> prepareEventSources(
      EventSourceContext<TableResource> context) {
    var tables = context.getPrimaryCache();
    var probes = new Probes<TableResource>(settings.probes(), tables::contains);
    var observer = new Observer(client, children, probes, clock);
    var reporter = new Reporter(client, clock, metrics);
    var claims = new Claims(tables, children, settings.pipeline());
    var turns = new Turns(settings.rolloutWidth(), children, tables);
    var decider = new Decider(settings.pipeline(), children, claims, turns);
    var remover = new Remover(children, observer, probes, reporter, settings.stopTimeout());
    pass = new Pass(observer, decider, children, remover, reporter);
    metrics.follow(tables::list);
    List<EventSource<?, TableResource>> sources = new ArrayList<>(children.watch(context));
    sources.add(probes);
    return sources;
  }

  @Override
  public UpdateControl<TableResource> reconcile(
      TableResource table, Context<TableResource> context) {
    children.watchFlink(context.eventSourceRetriever());
    boolean again = metrics.timePass(() -> Objects.requireNonNull(pass).run(table));
    UpdateControl<TableResource> control = UpdateControl.noUpdate();
    return again ? control.rescheduleAfter(settings.probes().interval().multipliedBy(2)) : control;
  }

  @Override
  public DeleteControl cleanup(TableResource table, Context<TableResource> context) {
    children.watchFlink(context.eventSourceRetriever());
    return Objects.requireNonNull(pass).end(table)
        ? DeleteControl.defaultDelete()
        : DeleteControl.noFinalizerRemoval().rescheduleAfter(settings.probes().interval());
  }
}
