package dev.hivespeedy.operator.reconcile;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.operator.desired.Child;
import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.observed.Reason;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.GenericKubernetesResourceList;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClient;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.NonNamespaceOperation;
import io.fabric8.kubernetes.client.dsl.Resource;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import io.fabric8.kubernetes.client.dsl.base.ResourceDefinitionContext;
import io.javaoperatorsdk.operator.api.config.informer.InformerEventSourceConfiguration;
import io.javaoperatorsdk.operator.api.reconciler.EventSourceContext;
import io.javaoperatorsdk.operator.processing.GroupVersionKind;
import io.javaoperatorsdk.operator.processing.event.EventSourceRetriever;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.EventSource;
import io.javaoperatorsdk.operator.processing.event.source.informer.InformerEventSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Reads the objects that tables own from informers, and writes them with server-side apply. */
final class Children {
  private static final Logger LOG = LoggerFactory.getLogger(Children.class);

  private final KubernetesClient client;
  private final Map<ChildKind, InformerEventSource<GenericKubernetesResource, TableResource>>
      informers = new ConcurrentHashMap<>();

  Children(KubernetesClient client) {
    this.client = client;
  }

  /** Creates informers for the built-in kinds. The framework starts them. */
  List<EventSource<?, TableResource>> watch(EventSourceContext<TableResource> context) {
    for (ChildKind kind :
        List.of(ChildKind.CONFIG_MAP, ChildKind.SERVICE, ChildKind.NETWORK_POLICY)) {
      informers.put(kind, informer(kind, context));
    }
    return List.copyOf(informers.values());
  }

  /** Starts watching FlinkDeployments, once the cluster knows that kind. */
  synchronized void watchFlink(EventSourceRetriever<TableResource> sources) {
    ChildKind flink = ChildKind.FLINK_DEPLOYMENT;
    if (!informers.containsKey(flink) && client.supports(flink.apiVersion(), flink.kind())) {
      var informer = informer(flink, sources.eventSourceContextForDynamicRegistration());
      var started = sources.dynamicallyRegisterEventSource(informer);
      informers.put(flink, (InformerEventSource<GenericKubernetesResource, TableResource>) started);
    }
  }

  boolean hasFlinkCrd() {
    return informers.containsKey(ChildKind.FLINK_DEPLOYMENT);
  }

  private static InformerEventSource<GenericKubernetesResource, TableResource> informer(
      ChildKind kind, EventSourceContext<TableResource> context) {
    return new InformerEventSource<>(
        InformerEventSourceConfiguration.from(
                new GroupVersionKind(kind.apiVersion(), kind.kind()), TableResource.class)
            .withName(kind.kind())
            .withNamespacesInheritedFromController()
            .withLabelSelector(Names.SELECTOR)
            .build(),
        context);
  }

  /** Lists the cached children of this kind, for all tables. */
  Stream<GenericKubernetesResource> all(ChildKind kind) {
    return Stream.ofNullable(informers.get(kind)).flatMap(InformerEventSource::list);
  }

  /** Returns the child from the informer's cache, which may be older than our own last write. */
  Optional<GenericKubernetesResource> cached(HasMetadata table, ChildKind kind, String name) {
    return Optional.ofNullable(informers.get(kind))
        .flatMap(informer -> informer.get(new ResourceID(name, table.getMetadata().getNamespace())))
        .filter(child -> Names.isChildOf(table, child));
  }

  /** Tells whether the cached object already matches the child. */
  boolean isUpToDate(HasMetadata table, Child child) {
    return cached(table, child.kind(), child.name()).filter(child::matches).isPresent();
  }

  /** Returns the child from the API server, or empty if it is missing or is not this table's. */
  Optional<GenericKubernetesResource> fetch(HasMetadata table, ChildKind kind, String name) {
    return Optional.ofNullable(remote(table, kind).withName(name).get())
        .filter(child -> Names.isChildOf(table, child));
  }

  /** Tells whether the operator has started the table, that is, has created its ConfigMap. */
  boolean isStarted(HasMetadata table) {
    return cached(table, ChildKind.CONFIG_MAP, Names.of(table).configMap()).isPresent();
  }

  /** Writes the children in order. For a started table, it writes none if any would be refused. */
  void apply(HasMetadata table, List<Child> children) throws RefusedException {
    // Do a dry run first: a refusal halfway would leave the ConfigMap newer than the jobs.
    boolean dryRunFirst = children.size() > 1 && isStarted(table);
    for (Child child : children) {
      checkName(table, child);
      if (dryRunFirst) {
        write(table, child, true);
      }
    }
    for (Child child : children) {
      LOG.info("Applying {}", child);
      write(table, child, false);
    }
  }

  /** Asks the API server if the name is taken, since the informers see only our own objects. */
  private void checkName(HasMetadata table, Child child) throws RefusedException {
    if (cached(table, child.kind(), child.name()).isEmpty()) {
      GenericKubernetesResource existing = remote(table, child.kind()).withName(child.name()).get();
      if (existing != null && !Names.isChildOf(table, existing)) {
        throw refused(child, "it exists and is not this table's. Delete it, or rename the table.");
      }
    }
  }

  /** Forces conflicts, because the Flink operator becomes the owner of fields that it defaults. */
  private void write(HasMetadata table, Child child, boolean dryRun) throws RefusedException {
    Resource<GenericKubernetesResource> remote =
        remote(table, child.kind()).resource(child.manifest());
    try {
      List<String> strays =
          child.strayOptions(
              remote.dryRun(dryRun).fieldManager(Names.MANAGER).forceConflicts().serverSideApply());
      if (!dryRun && !strays.isEmpty()) {
        ObjectNode patch = JsonNodeFactory.instance.objectNode();
        strays.forEach(patch.withObject("/spec/flinkConfiguration")::putNull);
        remote.patch(
            new PatchContext.Builder()
                .withPatchType(PatchType.JSON_MERGE)
                .withFieldManager(Names.MANAGER)
                .build(),
            patch.toString());
      }
    } catch (KubernetesClientException e) {
      Optional<UnreachableWebhook> webhook = UnreachableWebhook.behind(e);
      if (webhook.isPresent()) {
        throw webhook.get().refusal("Cannot apply " + child + " yet.");
      }
      throw refused(
          child,
          String.valueOf(e.getStatus() == null ? e.getMessage() : e.getStatus().getMessage()));
    }
  }

  private static RefusedException refused(Child child, String why) {
    return new RefusedException(Reason.APPLY_FAILED, "Cannot apply " + child + ": " + why);
  }

  NonNamespaceOperation<
          GenericKubernetesResource,
          GenericKubernetesResourceList,
          Resource<GenericKubernetesResource>>
      remote(HasMetadata table, ChildKind kind) {
    // Describe the type in full. That needs no discovery, and a missing CRD gives a plain 404.
    var gvk = new GroupVersionKind(kind.apiVersion(), kind.kind());
    var type =
        new ResourceDefinitionContext.Builder()
            .withGroup(gvk.getGroup())
            .withVersion(gvk.getVersion())
            .withKind(kind.kind())
            .withNamespaced(true)
            .build();
    return client.genericKubernetesResources(type).inNamespace(table.getMetadata().getNamespace());
  }
}
