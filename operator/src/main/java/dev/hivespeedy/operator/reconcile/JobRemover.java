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
 * Removes jobs, one step in each pass, and deletes savepoints. It never touches the table's files
 * or its ledger.
 *
 * @param timeout how long the Flink operator gets to stop each job
 */
record JobRemover(
    Children children,
    Observer observer,
    Probes<TableResource> probes,
    Reporter reporter,
    Duration timeout) {
  private static final Logger LOG = LoggerFactory.getLogger(JobRemover.class);
  private static final String FLINK_FINALIZER = "flinkdeployments.flink.apache.org/finalizer";
  private static final String FOREGROUND_FINALIZER = "foregroundDeletion";

  /** The progress of removing one job. */
  private sealed interface Progress {}

  private record UnderWay() implements Progress {}

  private record Done() implements Progress {}

  /** The job is to be removed by force, but its finalizers cannot be patched. */
  private record Blocked(UnreachableWebhook webhook) implements Progress {}

  /**
   * Removes a deleted table's children, and returns true once all are gone. The ingest job goes
   * first, so that it stages nothing after the convert job has stopped.
   *
   * @throws RefusedException while an unreachable webhook blocks a FlinkDeployment's removal
   */
  boolean removeAll(TableResource table, ObservedTable observed) throws RefusedException {
    if (isOrphaning(table, observed)) {
      return true;
    }
    if (!removeJobs(table, observed)) {
      return false;
    }
    // A JobManager that outlives its FlinkDeployment would write its ConfigMaps again.
    boolean podsLeft =
        observed.jobs().stream().anyMatch(job -> !observer.pods(table, job.job()).isEmpty());
    if (podsLeft && !isDeletedLongerThan(timeout.multipliedBy(3), table, observed.now())) {
      return false;
    }
    Names names = Names.of(table);
    // If this table never started a job, data under that job's name may be someone else's.
    observed.jobs().stream()
        .filter(job -> observed.jobStatus(job.job()).isPresent())
        .forEach(job -> deleteHighAvailabilityData(table, job));
    delete(table, ChildKind.SERVICE, names.watcherService());
    delete(table, ChildKind.CONFIG_MAP, names.configMap());
    return true;
  }

  /** Removes both jobs. If a webhook blocks one, it stops that job's pods and moves on. */
  private boolean removeJobs(TableResource table, ObservedTable observed) throws RefusedException {
    List<UnreachableWebhook> webhooks = new ArrayList<>();
    List<String> left = new ArrayList<>();
    boolean underWay = false;
    for (ObservedJob job : List.of(observed.ingest(), observed.convert())) {
      Progress progress = remove(table, job, observed.now());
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
   * Detects {@code kubectl delete --cascade=orphan}, which leaves the jobs running. The garbage
   * collector first removes their owner references, and then its own finalizer from the table.
   */
  private static boolean isOrphaning(TableResource table, ObservedTable observed) {
    return table.hasFinalizer("orphan")
        || observed.jobs().stream()
            .flatMap(job -> job.deployment().stream())
            .anyMatch(live -> live.object().getMetadata().getOwnerReferences().isEmpty());
  }

  void dispose(TableResource table, ObservedJob job, List<Savepoint> savepoints) {
    savepoints.forEach(savepoint -> probes.dispose(table, job.job(), savepoint));
  }

  /**
   * Removes a job in order to recreate it. While a webhook is down the job keeps running, since its
   * replacement would be refused too.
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
   * Removes the Flink operator's finalizer, so that the garbage collector deletes the job's pods.
   * It also removes the collector's own finalizer, which after a webhook outage the collector would
   * retry only minutes later.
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
      recordStopForced(table, job, "it was removed by force");
    }
  }

  /**
   * Stops a job while the Flink operator's webhook is down. The webhook intercepts creations and
   * updates, but not deletions. A foreground deletion makes the garbage collector delete the
   * JobManager's Deployment, and with it every pod, while the FlinkDeployment stays.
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
    recordStopForced(table, job, "its pods are deleted");
  }

  private void recordStopForced(TableResource table, ObservedJob job, String outcome) {
    String message =
        "The Flink operator did not stop the %s job within %s, so %s"
            .formatted(job.job().word(), Durations.format(timeout), outcome);
    reporter.recordEvents(table, List.of(new TableEvent(TableEvent.Kind.STOP_FORCED, message)));
  }

  /** Flink gives these ConfigMaps no owner, so the garbage collector would leave them. */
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
