package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.desired.PipelineDefaults;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.metrics.OperatorMetrics;
import dev.hivespeedy.operator.network.NetworkSettings;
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
import java.time.Duration;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * What the framework calls. It puts a {@link ReconcilePass} together, and says when to run it
 * again.
 */
@ControllerConfiguration(
    name = "tables",
    fieldManager = Names.MANAGER,
    finalizerName = "hivespeedy.dev/stop-jobs",
    // Seeing our own status writes makes up for any that was skipped over a stale cache.
    generationAwareEventProcessing = false,
    maxReconciliationInterval =
        @MaxReconciliationInterval(interval = 5, timeUnit = TimeUnit.MINUTES))
@GradualRetry(maxAttempts = -1, initialInterval = 500, maxInterval = 30_000)
public final class TableReconciler implements Reconciler<TableResource>, Cleaner<TableResource> {
  /**
   * What the installation sets.
   *
   * @param stopTimeout how long the Flink operator is given to take a job down
   * @param rolloutWidth how many tables may be upgraded at a time for the installation's sake
   * @param network empty if tables get no NetworkPolicy
   */
  public record Options(
      PipelineDefaults pipeline,
      Probes.Options probes,
      Duration stopTimeout,
      int rolloutWidth,
      Optional<NetworkSettings> network) {}

  private final KubernetesClient client;
  private final Options options;
  private final OperatorMetrics metrics;
  private final InstantSource clock;
  private final Children children;
  private volatile @Nullable ReconcilePass pass;

  public TableReconciler(
      KubernetesClient client, Options options, OperatorMetrics metrics, InstantSource clock) {
    this.client = client;
    this.options = options;
    this.metrics = metrics;
    this.clock = clock;
    this.children = new Children(client);
  }

  @Override
  public List<EventSource<?, TableResource>> prepareEventSources(
      EventSourceContext<TableResource> context) {
    var tables = context.getPrimaryCache();
    var probes = new Probes<TableResource>(options.probes(), tables::contains);
    var observer = new Observer(client, children, probes, clock);
    var reporter = new Reporter(client, clock, metrics);
    var claims = new LocationClaims(tables, children, options.pipeline());
    var turns = new RestartLimiter(options.rolloutWidth(), children, tables);
    var rights = new FlinkRights(client, clock);
    Optional<Policies> policies =
        options.network().map(settings -> new Policies(settings, new Workloads(context), rights));
    var decider = new Decider(options.pipeline(), children, claims, turns, policies);
    var remover = new Remover(children, observer, probes, reporter, options.stopTimeout());
    pass =
        new ReconcilePass(
            observer, decider, children, new PolicyUpkeep(children, policies), remover, reporter);
    metrics.follow(tables::list);
    List<EventSource<?, TableResource>> sources = new ArrayList<>(children.watch(context));
    sources.add(probes);
    policies.ifPresent(each -> sources.addAll(each.workloads().sources()));
    return sources;
  }

  @Override
  public UpdateControl<TableResource> reconcile(
      TableResource table, Context<TableResource> context) {
    children.watchFlink(context.eventSourceRetriever());
    boolean again = metrics.timePass(() -> Objects.requireNonNull(pass).run(table));
    UpdateControl<TableResource> control = UpdateControl.noUpdate();
    return again ? control.rescheduleAfter(options.probes().interval().multipliedBy(2)) : control;
  }

  @Override
  public DeleteControl cleanup(TableResource table, Context<TableResource> context) {
    children.watchFlink(context.eventSourceRetriever());
    return Objects.requireNonNull(pass).end(table)
        ? DeleteControl.defaultDelete()
        : DeleteControl.noFinalizerRemoval().rescheduleAfter(options.probes().interval());
  }
}
