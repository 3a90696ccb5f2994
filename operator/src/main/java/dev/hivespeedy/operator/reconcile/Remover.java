package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.lifecycle.Notice;
import dev.hivespeedy.operator.observed.Deployment;
import dev.hivespeedy.operator.observed.Seen;
import dev.hivespeedy.operator.observed.SeenJob;
import dev.hivespeedy.operator.probe.Probes;
import dev.hivespeedy.table.Durations;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes jobs down, a step a pass, and has savepoints deleted. Table and ledger are never touched.
 *
 * @param timeout how long the Flink operator is given for each
 */
record Remover(
    Children children,
    Observer observer,
    Probes<TableResource> probes,
    Reporter reporter,
    Duration timeout) {
  private static final Logger LOG = LoggerFactory.getLogger(Remover.class);
  private static final String FLINK_FINALIZER = "flinkdeployments.flink.apache.org/finalizer";

  /**
   * Ingest goes first, so that nothing is staged with nobody to convert it. True when all is gone.
   */
  boolean removeAll(TableResource table, Seen seen) {
    if (isOrphaning(table, seen)) {
      return true;
    }
    if (!remove(table, seen.ingest(), seen.now()) || !remove(table, seen.convert(), seen.now())) {
      return false;
    }
    // A JobManager that outlives its FlinkDeployment would write its ConfigMaps again.
    boolean podsLeft =
        seen.jobs().stream().anyMatch(job -> !observer.pods(table, job.job()).isEmpty());
    if (podsLeft && !isDeletedLongerThan(timeout.multipliedBy(3), table, seen.now())) {
      return false;
    }
    Names names = Names.of(table);
    // A job that was never started for this table may be someone else's of the same name.
    seen.jobs().stream()
        .filter(job -> seen.history(job.job()).isPresent())
        .forEach(job -> deleteHighAvailabilityData(table, job));
    delete(table, ChildKind.SERVICE, names.watcherService());
    delete(table, ChildKind.CONFIG_MAP, names.configMap());
    return true;
  }

  /**
   * {@code kubectl delete --cascade=orphan} asks for the jobs to be left running. The garbage
   * collector first disowns them, and then takes its finalizer off.
   */
  private static boolean isOrphaning(TableResource table, Seen seen) {
    return table.hasFinalizer("orphan")
        || seen.jobs().stream()
            .flatMap(job -> job.deployment().stream())
            .anyMatch(live -> live.object().getMetadata().getOwnerReferences().isEmpty());
  }

  void dispose(TableResource table, SeenJob job, List<Savepoint> savepoints) {
    savepoints.forEach(savepoint -> probes.dispose(table, job.job(), savepoint));
  }

  /** True once there is no more to wait for. */
  boolean remove(TableResource table, SeenJob job, Instant now) {
    Optional<GenericKubernetesResource> live = job.deployment().map(Deployment::object);
    if (live.isEmpty()) {
      return true;
    }
    if (!live.get().isMarkedForDeletion()) {
      delete(table, ChildKind.FLINK_DEPLOYMENT, job.name());
      return false;
    }
    if (!isDeletedLongerThan(timeout, live.get(), now)) {
      return false;
    }
    force(table, job, live.get().getFinalizers().indexOf(FLINK_FINALIZER));
    return true;
  }

  /** The garbage collector then deletes the job's pods. */
  private void force(TableResource table, SeenJob job, int finalizer) {
    if (finalizer < 0) {
      return;
    }
    children
        .remote(table, ChildKind.FLINK_DEPLOYMENT)
        .withName(job.name())
        .patch(
            PatchContext.of(PatchType.JSON),
            """
            [{"op": "test", "path": "/metadata/finalizers/%d", "value": "%s"},
             {"op": "remove", "path": "/metadata/finalizers/%1$d"}]
            """
                .formatted(finalizer, FLINK_FINALIZER));
    deleteHighAvailabilityData(table, job);
    String message =
        "The Flink operator did not take the %s job down in %s, so it was removed by force"
            .formatted(job.job().word(), Durations.format(timeout));
    reporter.tell(table, List.of(new Notice(Notice.Kind.STOP_FORCED, message)));
  }

  /** Flink gives these ConfigMaps no owner. */
  private void deleteHighAvailabilityData(TableResource table, SeenJob job) {
    var configMaps = children.remote(table, ChildKind.CONFIG_MAP);
    Map<String, String> labels =
        Map.of(
            "app",
            job.name(),
            "type",
            "flink-native-kubernetes",
            "configmap-type",
            "high-availability");
    for (GenericKubernetesResource each : configMaps.withLabels(labels).list().getItems()) {
      configMaps.withName(each.getMetadata().getName()).delete();
    }
  }

  private void delete(TableResource table, ChildKind kind, String name) {
    if (children.fetch(table, kind, name).isPresent()) {
      LOG.info("Deleting {} {}", kind.kind(), name);
      children.remote(table, kind).withName(name).delete();
    }
  }

  private static boolean isDeletedLongerThan(Duration time, HasMetadata object, Instant now) {
    return now.isAfter(Instant.parse(object.getMetadata().getDeletionTimestamp()).plus(time));
  }
}
