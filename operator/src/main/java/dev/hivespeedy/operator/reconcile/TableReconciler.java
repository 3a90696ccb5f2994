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

/** The framework's entry point. It runs a {@link ReconcilePass}, and schedules the next. */
@ControllerConfiguration(
    name = "tables",
    fieldManager = Names.MANAGER,
    finalizerName = "hivespeedy.dev/stop-jobs",
    // Reconcile after our own status writes too. That repairs any write that was skipped because
    // the cache was stale.
    generationAwareEventProcessing = false,
    maxReconciliationInterval =
        @MaxReconciliationInterval(interval = 5, timeUnit = TimeUnit.MINUTES))
@GradualRetry(maxAttempts = -1, initialInterval = 500, maxInterval = 30_000)
public final class TableReconciler implements Reconciler<TableResource>, Cleaner<TableResource> {
  /**
   * The settings that come from the chart.
   *
   * @param stopTimeout how long the Flink operator gets to stop a job
   * @param rolloutWidth how many tables may be upgraded to new defaults at once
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
    var rights = new FlinkOperatorCheck(client, clock);
    Optional<PolicyInputs> policies =
        options
            .network()
            .map(settings -> new PolicyInputs(settings, new WorkloadWatch(context), rights));
    var decider = new Decider(options.pipeline(), children, claims, turns, policies);
    var remover = new JobRemover(children, observer, probes, reporter, options.stopTimeout());
    pass =
        new ReconcilePass(
            observer,
            decider,
            children,
            new ImageCheck(client, children),
            new PolicyUpkeep(children, policies),
            remover,
            reporter);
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
    return Objects.requireNonNull(pass).cleanUp(table)
        ? DeleteControl.defaultDelete()
        : DeleteControl.noFinalizerRemoval().rescheduleAfter(options.probes().interval());
  }
}
