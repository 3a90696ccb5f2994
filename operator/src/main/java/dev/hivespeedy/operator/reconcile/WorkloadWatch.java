package dev.hivespeedy.operator.reconcile;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.network.Workload;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.ObjectMetaBuilder;
import io.fabric8.kubernetes.client.informers.cache.BasicItemStore;
import io.fabric8.kubernetes.client.informers.cache.Cache;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.health.InformerHealthIndicator;
import io.javaoperatorsdk.operator.processing.GroupVersionKind;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Watches the workloads that look like a Flink operator or a Prometheus, and triggers a pass of
 * every table when one of them appears, changes or disappears.
 */
final class WorkloadWatch {
  private static final long PAGE_SIZE = 200;

  /** The index of recognised workloads, which saves each pass from scanning all the others. */
  private static final String INDEX = "callers";

  private static final String RECOGNISED = "recognised";

  private final boolean watchesAllNamespaces;
  private final List<InformerEventSource<GenericKubernetesResource, TableResource>> informers;

  WorkloadWatch(EventSourceContext<TableResource> context) {
    watchesAllNamespaces =
        context.getControllerConfiguration().getInformerConfig().watchAllNamespaces();
    informers =
        Stream.of("Deployment", "StatefulSet", "DaemonSet")
            .map(kind -> informer(kind, context))
            .toList();
  }

  /** Returns the informers, which the framework starts. */
  List<EventSource<?, TableResource>> sources() {
    return List.copyOf(informers);
  }

  /** Lists the workloads in a fixed order, so that a policy changes only when they do. */
  List<Workload> all() {
    return informers.stream()
        .flatMap(informer -> informer.byIndex(INDEX, RECOGNISED).stream())
        .flatMap(object -> Workload.recognise(object).stream())
        .sorted(
            comparing(Workload::namespace)
                .thenComparing(Workload::name)
                .thenComparing(Workload::kind))
        .toList();
  }

  boolean coverWholeCluster() {
    return watchesAllNamespaces
        && informers.stream()
            .flatMap(informer -> informer.informerHealthIndicators().values().stream())
            .allMatch(InformerHealthIndicator::hasSynced);
  }

  private InformerEventSource<GenericKubernetesResource, TableResource> informer(
      String kind, EventSourceContext<TableResource> context) {
    var configuration =
        InformerEventSourceConfiguration.from(
                new GroupVersionKind("apps/v1", kind), TableResource.class)
            .withName(kind)
            .withNamespacesInheritedFromController()
            .withInformerListLimit(PAGE_SIZE)
            .withOnUpdateFilter(
                (now, before) -> !Workload.recognise(now).equals(Workload.recognise(before)))
            // With this mapper the framework keeps no index of each table's workloads.
            .withPrimaryToSecondaryMapper(table -> Set.of())
            .withSecondaryToPrimaryMapper(
                object ->
                    Workload.recognise(object).isPresent()
                        ? context.getPrimaryCache().keys().collect(toSet())
                        : Set.<ResourceID>of());
    // With several namespaces, their informers would share the store and evict each other's
    // objects.
    if (watchesAllNamespaces) {
      configuration.withItemStore(new SlimStore());
    }
    var informer = new InformerEventSource<>(configuration.build(), context);
    informer.addIndexer(
        INDEX, object -> Workload.recognise(object).map(found -> RECOGNISED).stream().toList());
    return informer;
  }

  /** Keeps only the names of unrecognised workloads, of which a cluster may have many thousands. */
  private static final class SlimStore extends BasicItemStore<GenericKubernetesResource> {
    SlimStore() {
      super(Cache::metaNamespaceKeyFunc);
    }

    @Override
    public GenericKubernetesResource put(String key, GenericKubernetesResource object) {
      Optional<Workload> recognised = Workload.recognise(object);
      return super.put(key, recognised.isPresent() ? object : nameOf(object));
    }

    private static GenericKubernetesResource nameOf(GenericKubernetesResource object) {
      var slim = new GenericKubernetesResource();
      slim.setMetadata(
          new ObjectMetaBuilder()
              .withNamespace(object.getMetadata().getNamespace())
              .withName(object.getMetadata().getName())
              .withResourceVersion(object.getMetadata().getResourceVersion())
              .build());
      return slim;
    }
  }
}
