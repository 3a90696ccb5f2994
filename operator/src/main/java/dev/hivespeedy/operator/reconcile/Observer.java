package dev.hivespeedy.operator.reconcile;

import static java.util.Objects.requireNonNullElseGet;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.observed.Pods;
import dev.hivespeedy.operator.observed.ProbeResult;
import dev.hivespeedy.operator.probe.Probes;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.api.model.ListOptionsBuilder;
import io.fabric8.kubernetes.api.model.Pod;
import io.fabric8.kubernetes.client.KubernetesClient;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/** Collects the observed state of a table. */
record Observer(
    KubernetesClient client, Children children, Probes<TableResource> probes, InstantSource clock) {

  /**
   * Observes from the caches, which is enough to see that there is nothing to do. It sends a
   * request only for the pods of an unhealthy job.
   */
  ObservedTable fromCache(TableResource table) {
    return observe(table, name -> children.cached(table, ChildKind.FLINK_DEPLOYMENT, name));
  }

  /** Fetches the table from the API server. Returns empty if it is deleted or being deleted. */
  Optional<TableResource> latest(TableResource cached) {
    return Optional.ofNullable(client.resource(cached).get())
        .filter(table -> !table.isMarkedForDeletion())
        .filter(table -> table.getMetadata().getUid().equals(cached.getMetadata().getUid()));
  }

  /** Observes from the API server, so that a stale cache cannot make the operator repeat a step. */
  ObservedTable fromApiServer(TableResource table) {
    return observe(table, name -> children.fetch(table, ChildKind.FLINK_DEPLOYMENT, name));
  }

  private ObservedTable observe(
      TableResource table, Function<String, Optional<GenericKubernetesResource>> deployments) {
    return new ObservedTable(
        table.getMetadata(),
        requireNonNullElseGet(table.getStatus(), HiveSpeedyTableStatus::none),
        job(table, Job.CONVERT, deployments),
        job(table, Job.INGEST, deployments),
        children.isStarted(table) ? probes.watcher(table) : new ProbeResult.Unknown<>(),
        clock.instant());
  }

  private ObservedJob job(
      TableResource table,
      Job job,
      Function<String, Optional<GenericKubernetesResource>> deployments) {
    String name = Names.of(table).deployment(job);
    Optional<ObservedDeployment> deployment = deployments.apply(name).map(ObservedDeployment::new);
    var observed =
        new ObservedJob(job, name, deployment, probes.health(table, job, deployment), Pods.NONE);
    if (observed.problem().isEmpty()
        || observed.isStopped()
        || deployment.filter(ObservedDeployment::wasReconciled).isEmpty()) {
      return observed;
    }
    // Ignore pods that are left over from an earlier FlinkDeployment.
    String createdAt = deployment.orElseThrow().object().getMetadata().getCreationTimestamp();
    List<Pod> pods =
        pods(table, job).stream()
            .filter(
                pod ->
                    !pod.isMarkedForDeletion()
                        && pod.getMetadata().getCreationTimestamp().compareTo(createdAt) >= 0)
            .toList();
    return new ObservedJob(job, name, deployment, observed.health(), new Pods(pods));
  }

  /** Lists pods from the API server's cache. Watching all pods would take much memory. */
  List<Pod> pods(HasMetadata table, Job job) {
    return client
        .pods()
        .inNamespace(table.getMetadata().getNamespace())
        .withLabels(Names.of(table).podLabels(job))
        .list(new ListOptionsBuilder().withResourceVersion("0").build())
        .getItems();
  }
}
