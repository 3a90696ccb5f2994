package dev.hivespeedy.operator;

import dev.hivespeedy.operator.desired.Child;
import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.Names;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.GroupVersionKind;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.Mappers;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The objects that tables own: read from informers, written by server-side apply. */
final class Children {
  private static final Logger LOG = LoggerFactory.getLogger(Children.class);

  private final KubernetesClient client;
  private final Map<ChildKind, InformerEventSource<GenericKubernetesResource, TableResource>>
      informers = new EnumMap<>(ChildKind.class);

  Children(KubernetesClient client) {
    this.client = client;
  }

  /** Makes the informers, for the framework to start. */
  List<EventSource<?, TableResource>> watch(EventSourceContext<TableResource> context) {
    for (ChildKind kind : ChildKind.values()) {
      var configuration =
          InformerEventSourceConfiguration.from(
                  new GroupVersionKind(kind.apiVersion(), kind.kind()), TableResource.class)
              .withName(kind.kind())
              .withNamespacesInheritedFromController()
              .withLabelSelector(Names.SELECTOR)
              .build();
      informers.put(kind, new InformerEventSource<>(configuration, context));
    }
    return List.copyOf(informers.values());
  }

  /** Those of every table. */
  List<GenericKubernetesResource> all(ChildKind kind) {
    var informer = informer(kind);
    return informer.isRunning() ? informer.list().toList() : List.of();
  }

  static Set<ResourceID> owners(GenericKubernetesResource child) {
    return Mappers.fromOwnerReferences(TableResource.class).toPrimaryResourceIDs(child);
  }

  /** Writes the children that differ, in order, and returns them all as they now are. */
  List<GenericKubernetesResource> apply(List<Child> wanted) throws ApplyException {
    List<Child> differing = wanted.stream().filter(child -> upToDate(child).isEmpty()).toList();
    // A refusal halfway would leave the ConfigMap ahead of the jobs that read it.
    for (Child child : differing) {
      rehearse(child);
    }
    List<GenericKubernetesResource> live = new ArrayList<>();
    for (Child child : wanted) {
      Optional<GenericKubernetesResource> known = upToDate(child);
      live.add(known.isPresent() ? known.get() : write(child));
    }
    return live;
  }

  private Optional<GenericKubernetesResource> upToDate(Child child) {
    return cached(child).filter(child::isMetBy);
  }

  private Optional<GenericKubernetesResource> cached(Child child) {
    return informer(child.kind()).get(ResourceID.fromResource(child.manifest()));
  }

  private void rehearse(Child child) throws ApplyException {
    try {
      // The informers do not see other people's objects.
      GenericKubernetesResource existing = cached(child).orElseGet(() -> remote(child).get());
      if (existing != null && !child.mayTakeOver(existing)) {
        throw new ApplyException(
            child, "it exists and is not this table's. Delete it, or rename the table.", null);
      }
      remote(child)
          .dryRun()
          .fieldManager(TableReconciler.FIELD_MANAGER)
          .forceConflicts()
          .serverSideApply();
    } catch (KubernetesClientException e) {
      throw refused(child, e);
    }
  }

  /** Conflicts are forced because the Flink operator comes to own fields by writing defaults. */
  private GenericKubernetesResource write(Child child) throws ApplyException {
    LOG.info("Applying {}", child);
    try {
      return remote(child)
          .fieldManager(TableReconciler.FIELD_MANAGER)
          .forceConflicts()
          .serverSideApply();
    } catch (KubernetesClientException e) {
      throw refused(child, e);
    }
  }

  private static ApplyException refused(Child child, KubernetesClientException e) {
    String why = e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage();
    return new ApplyException(child, String.valueOf(why), e);
  }

  private Resource<GenericKubernetesResource> remote(Child child) {
    GenericKubernetesResource manifest = child.manifest();
    return client
        .genericKubernetesResources(manifest.getApiVersion(), manifest.getKind())
        .inNamespace(manifest.getMetadata().getNamespace())
        .resource(manifest);
  }

  private InformerEventSource<GenericKubernetesResource, TableResource> informer(ChildKind kind) {
    return Objects.requireNonNull(informers.get(kind));
  }
}
