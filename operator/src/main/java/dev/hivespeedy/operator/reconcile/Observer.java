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

/** Gathers what is known of a table. */
record Observer(
    KubernetesClient client, Children children, Probes<TableResource> probes, InstantSource clock) {

  /** From memory, unless a job is in trouble. Good enough to tell that there is nothing to do. */
  ObservedTable glance(TableResource table) {
    return observe(table, name -> children.cached(table, ChildKind.FLINK_DEPLOYMENT, name));
  }

  /** The table as the API server has it now, unless it is gone or going. */
  Optional<TableResource> latest(TableResource cached) {
    return Optional.ofNullable(client.resource(cached).get())
        .filter(table -> !table.isMarkedForDeletion())
        .filter(table -> table.getMetadata().getUid().equals(cached.getMetadata().getUid()));
  }

  /** From the API server, so that no step is taken on what was true before the last one. */
  ObservedTable look(TableResource table) {
    return observe(table, name -> children.fetch(table, ChildKind.FLINK_DEPLOYMENT, name));
  }

  private ObservedTable observe(
      TableResource table, Function<String, Optional<GenericKubernetesResource>> deployments) {
    return new ObservedTable(
        table.getMetadata(),
        requireNonNullElseGet(table.getStatus(), HiveSpeedyTableStatus::none),
        job(table, Job.CONVERT, deployments),
        job(table, Job.INGEST, deployments),
        children.exist(table) ? probes.watcher(table) : new ProbeResult.Unknown<>(),
        clock.instant());
  }

  private ObservedJob job(
      TableResource table,
      Job job,
      Function<String, Optional<GenericKubernetesResource>> deployments) {
    String name = Names.of(table).deployment(job);
    Optional<ObservedDeployment> deployment = deployments.apply(name).map(ObservedDeployment::new);
    var seen =
        new ObservedJob(job, name, deployment, probes.vitals(table, job, deployment), Pods.NONE);
    if (seen.trouble().isEmpty()
        || seen.isStopped()
        || deployment.filter(ObservedDeployment::isTakenUp).isEmpty()) {
      return seen;
    }
    // Pods of the FlinkDeployment before this one may linger.
    String born = deployment.orElseThrow().object().getMetadata().getCreationTimestamp();
    List<Pod> pods =
        pods(table, job).stream()
            .filter(
                pod ->
                    !pod.isMarkedForDeletion()
                        && pod.getMetadata().getCreationTimestamp().compareTo(born) >= 0)
            .toList();
    return new ObservedJob(job, name, deployment, seen.vitals(), new Pods(pods));
  }

  /** Listed when needed, from the API server's cache: watching them all would cost much memory. */
  List<Pod> pods(HasMetadata table, Job job) {
    return client
        .pods()
        .inNamespace(table.getMetadata().getNamespace())
        .withLabels(Names.of(table).podLabels(job))
        .list(new ListOptionsBuilder().withResourceVersion("0").build())
        .getItems();
  }
}
