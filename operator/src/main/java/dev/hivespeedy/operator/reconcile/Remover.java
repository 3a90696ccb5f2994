package dev.hivespeedy.operator.reconcile;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.lifecycle.TableEvent;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.probe.Probes;
import dev.hivespeedy.table.Durations;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.fabric8.kubernetes.client.KubernetesClientException;
import io.fabric8.kubernetes.client.dsl.base.PatchContext;
import io.fabric8.kubernetes.client.dsl.base.PatchType;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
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
  private static final String FOREGROUND_FINALIZER = "foregroundDeletion";

  /** How far the removal of one job has come. */
  private sealed interface Progress {}

  private record UnderWay() implements Progress {}

  private record Done() implements Progress {}

  /** The job is to be removed by force, but its finalizers cannot be patched. */
  private record Blocked(UnreachableWebhook webhook) implements Progress {}

  /**
   * Ingest goes first, so that nothing is staged with nobody to convert it. True when all is gone.
   *
   * @throws RefusedException while a webhook that is down keeps a FlinkDeployment from going
   */
  boolean removeAll(TableResource table, ObservedTable seen) throws RefusedException {
    if (isOrphaning(table, seen)) {
      return true;
    }
    if (!removeJobs(table, seen)) {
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

  /** A job that a webhook holds up is stopped all the same, and does not hold up the next. */
  private boolean removeJobs(TableResource table, ObservedTable seen) throws RefusedException {
    List<UnreachableWebhook> webhooks = new ArrayList<>();
    List<String> left = new ArrayList<>();
    boolean underWay = false;
    for (ObservedJob job : List.of(seen.ingest(), seen.convert())) {
      Progress progress = remove(table, job, seen.now());
      if (progress instanceof UnderWay) {
        underWay = true;
        break;
      }
      if (progress instanceof Blocked blocked) {
        stopPods(table, job);
        webhooks.add(blocked.webhook());
        left.add(describeRemains(table, job));
      }
    }
    if (!webhooks.isEmpty()) {
      throw webhooks
          .get(0)
          .refusal(
              "The deletion will finish by itself. Still left: %s%s, and the table's ConfigMaps and Service."
                  .formatted(String.join(", ", left), underWay ? ", the convert job" : ""));
    }
    return !underWay;
  }

  private String describeRemains(TableResource table, ObservedJob job) {
    boolean stopped = observer.pods(table, job.job()).isEmpty();
    return "FlinkDeployment %s (%s)"
        .formatted(job.name(), stopped ? "its pods are gone" : "its pods are being deleted");
  }

  /**
   * {@code kubectl delete --cascade=orphan} asks for the jobs to be left running. The garbage
   * collector first disowns them, and then takes its finalizer off.
   */
  private static boolean isOrphaning(TableResource table, ObservedTable seen) {
    return table.hasFinalizer("orphan")
        || seen.jobs().stream()
            .flatMap(job -> job.deployment().stream())
            .anyMatch(live -> live.object().getMetadata().getOwnerReferences().isEmpty());
  }

  void dispose(TableResource table, ObservedJob job, List<Savepoint> savepoints) {
    savepoints.forEach(savepoint -> probes.dispose(table, job.job(), savepoint));
  }

  /**
   * Removes a job that is to be made anew. While a webhook is down the job is left running, since
   * its successor would be refused too.
   */
  void removeForRestart(TableResource table, ObservedJob job, Instant now) throws RefusedException {
    if (remove(table, job, now) instanceof Blocked blocked) {
      throw blocked.webhook().refusal("Cannot replace FlinkDeployment " + job.name() + " yet.");
    }
  }

  private Progress remove(TableResource table, ObservedJob job, Instant now) {
    Optional<GenericKubernetesResource> live = job.deployment().map(ObservedDeployment::object);
    if (live.isEmpty()) {
      return new Done();
    }
    if (!live.get().isMarkedForDeletion()) {
      delete(table, ChildKind.FLINK_DEPLOYMENT, job.name());
      return new UnderWay();
    }
    if (!isDeletedLongerThan(timeout, live.get(), now)) {
      return new UnderWay();
    }
    try {
      force(table, job, live.get().getFinalizers());
      return new Done();
    } catch (KubernetesClientException e) {
      return new Blocked(UnreachableWebhook.behind(e).orElseThrow(() -> e));
    }
  }

  /**
   * Takes the Flink operator's finalizer off, upon which the garbage collector deletes the job's
   * pods. The collector's own goes too: after a webhook's outage it would retry only minutes later.
   */
  private void force(TableResource table, ObservedJob job, List<String> finalizers) {
    ArrayNode patch = JsonNodeFactory.instance.arrayNode();
    for (int i = finalizers.size() - 1; i >= 0; i--) {
      String finalizer = finalizers.get(i);
      if (finalizer.equals(FLINK_FINALIZER) || finalizer.equals(FOREGROUND_FINALIZER)) {
        String path = "/metadata/finalizers/" + i;
        patch.addObject().put("op", "test").put("path", path).put("value", finalizer);
        patch.addObject().put("op", "remove").put("path", path);
      }
    }
    if (patch.isEmpty()) {
      return;
    }
    children
        .remote(table, ChildKind.FLINK_DEPLOYMENT)
        .withName(job.name())
        .patch(PatchContext.of(PatchType.JSON), patch.toString());
    if (finalizers.contains(FLINK_FINALIZER)) {
      deleteHighAvailabilityData(table, job);
      tellForced(table, job, "it was removed by force");
    }
  }

  /**
   * The Flink operator's webhooks see creations and updates, but no deletions. A deletion in the
   * foreground makes the garbage collector delete the JobManager's Deployment, and so every pod,
   * while the FlinkDeployment stays.
   */
  private void stopPods(TableResource table, ObservedJob job) {
    if (job.deployment().orElseThrow().object().hasFinalizer(FOREGROUND_FINALIZER)) {
      return;
    }
    children
        .remote(table, ChildKind.FLINK_DEPLOYMENT)
        .withName(job.name())
        .withPropagationPolicy(DeletionPropagation.FOREGROUND)
        .delete();
    tellForced(table, job, "its pods are deleted");
  }

  private void tellForced(TableResource table, ObservedJob job, String outcome) {
    String message =
        "The Flink operator did not take the %s job down in %s, so %s"
            .formatted(job.job().word(), Durations.format(timeout), outcome);
    reporter.tell(table, List.of(new TableEvent(TableEvent.Kind.STOP_FORCED, message)));
  }

  /** Flink gives these ConfigMaps no owner. */
  private void deleteHighAvailabilityData(TableResource table, ObservedJob job) {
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
