package dev.hivespeedy.e2e.operator;

import static dev.hivespeedy.e2e.operator.TestTable.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HiveSpeedyTableStatus.JobStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.api.SavepointCause;
import dev.hivespeedy.e2e.operator.Installation.Tuning;
import io.fabric8.kubernetes.api.model.ConfigMapBuilder;
import io.fabric8.kubernetes.api.model.DeletionPropagation;
import io.fabric8.kubernetes.api.model.HasMetadata;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Savepoints, the loss of state, and the end of a table. */
class StateTest {
  private static final String UID = "/metadata/uid";
  private static final String INITIAL = "/spec/job/initialSavepointPath";
  private static final String FLINKS_FINALIZER =
      "metadata: {finalizers: [flinkdeployments.flink.apache.org/finalizer]}";

  private static Installation operator;

  @BeforeAll
  static void install() throws Exception {
    operator = Installation.confined("state", Tuning.HASTY);
  }

  @AfterAll
  static void uninstall() throws IOException {
    if (operator != null) {
      operator.close();
    }
  }

  @Test
  void savepointsAreAskedForListedAndDeletedBeyondKeep() {
    TestTable table = operator.running("saved");

    table.edit("spec: {flink: {savepoints: {interval: 6h, keep: 2, trigger: 7}}}");

    table.awaitReason("Running");
    for (String job : TestTable.JOBS) {
      assertThat(table.field(job, "/spec/job/savepointTriggerNonce")).isEqualTo("7");
      assertThat(
              table.field(
                  job, "/spec/flinkConfiguration/kubernetes.operator.periodic.savepoint.interval"))
          .isEqualTo("21600000 ms");
    }
    String first = take(table, 1, "UPGRADE");
    String second = take(table, 2, "PERIODIC");
    String third = take(table, 3, "MANUAL");
    assertThat(ingest(table).savepoints())
        .containsExactly(
            new Savepoint(third, "1970-01-01T00:00:03Z", SavepointCause.TRIGGER),
            new Savepoint(second, "1970-01-01T00:00:02Z", SavepointCause.INTERVAL));
    soon()
        .untilAsserted(
            () ->
                assertThat(operator.pods().posted())
                    .containsExactly(
                        "/saved-ingest-rest/savepoint-disposal {\"savepoint-path\":\""
                            + first
                            + "\"}"));
    assertThat(table.events()).allMatch(event -> event.startsWith("SavepointTaken"));
  }

  @Test
  void aSavepointThatFailsIsReported() {
    TestTable table = operator.running("unsaved");

    operator
        .pods()
        .jobManager(
            "unsaved-ingest",
            "checkpoints",
            """
        {"latest": {"completed": {"trigger_timestamp": 1},
          "failed": {"is_savepoint": true, "trigger_timestamp": 2, "failure_message": "Access denied"}}}
        """);

    assertThat(table.awaitEvent("SavepointFailed")).contains("Access denied");
    assertThat(ingest(table).savepointError()).isEqualTo("Access denied");
  }

  @Test
  void aNamedSavepointIsRestoredOnceAndAgainWhenNamedAgain() {
    TestTable table = operator.running("restored");
    String path = take(table, 1, "MANUAL");

    for (int time = 0; time < 2; time++) {
      List<String> before = table.generations();
      table.edit("spec: {flink: {savepoints: {restore: {ingest: '%s'}}}}".formatted(path));

      table.awaitField("ingest", INITIAL, path);
      String uid = table.field("ingest", UID);
      assertThat(before.get(1)).doesNotContain(uid);
      table.deploy("ingest");
      table.awaitReason("Running");
      assertThat(ingest(table).restoredFrom()).isEqualTo(path);
      assertThat(ingest(table).savepoints()).hasSize(1);

      table.edit("spec: {flink: null}");
      table.awaitReason("Running");
      assertThat(table.field("ingest", UID)).isEqualTo(uid);
      assertThat(table.generations().get(0)).isEqualTo(before.get(0));
    }
    assertThat(table.events()).filteredOn(event -> event.startsWith("Restoring")).hasSize(2);
  }

  @Test
  void aJobWhoseStateIsLostStartsWithout() {
    TestTable table = operator.running("lost");
    String uid = table.field("ingest", UID);

    table.reportJob(
        "ingest",
        "{jobManagerDeploymentStatus: MISSING, error: 'HA metadata not available to restore from last state.'}");

    assertThat(table.awaitEvent("StateLost")).contains("ingest", "HA metadata");
    table.awaitEvent("StartedWithoutState");
    assertThat(table.field("ingest", UID)).isNotEqualTo(uid);
    table.deploy("ingest");
    table.awaitReason("Running");
  }

  @Test
  void aJobThatNeverReachedACheckpointIsUpgradedWithoutState() {
    operator
        .pods()
        .jobManager("early-convert", "checkpoints", "{\"latest\": {\"completed\": null}}");
    TestTable table = operator.table("early").create();
    table.deployBoth();
    soon()
        .until(() -> table.awaitReason("JobNotRunning").getMessage().contains("first checkpoint"));

    table.edit("spec: {flink: {convert: {memory: 3Gi}}}");

    assertThat(table.awaitEvent("StateLost")).contains("never reached a checkpoint");
    table.awaitEvent("StartedWithoutState");
    assertThat(table.field("convert", "/spec/taskManager/resource/memory")).isEqualTo("3072m");
  }

  @Test
  void deletionStopsIngestThenConvertAndLeavesNothing() {
    TestTable table = operator.running("ended");
    TestTable.JOBS.forEach(
        job -> table.merge(table.deployment(job), "metadata: {finalizers: [example.com/slow]}"));

    table.resource().delete();

    soon().until(() -> table.deployment("ingest").get().isMarkedForDeletion());
    table.awaitReason("Deleting");
    assertThat(table.deployment("convert").get().isMarkedForDeletion()).isFalse();
    table.merge(table.deployment("ingest"), "metadata: {finalizers: null}");
    soon().until(() -> table.deployment("convert").get().isMarkedForDeletion());
    assertThat(table.mountedFile()).as("the watcher still needs it").isNotEmpty();
    table.merge(table.deployment("convert"), "metadata: {finalizers: null}");
    awaitNothingLeft(table);

    operator.running("ended");
  }

  @Test
  void deletionDoesNotHangOnAJobThatCannotBeStopped() {
    TestTable table = operator.running("hung");
    table.merge(table.deployment("ingest"), FLINKS_FINALIZER);
    table.edit("spec: {startFrom: '2021-13-45'}");
    table.awaitReason("InvalidSpec");
    table
        .client()
        .resource(
            new ConfigMapBuilder()
                .withNewMetadata()
                .withNamespace(table.namespace())
                .withName("hung-ingest-cluster-config-map")
                .withLabels(
                    Map.of(
                        "app",
                        "hung-ingest",
                        "type",
                        "flink-native-kubernetes",
                        "configmap-type",
                        "high-availability"))
                .endMetadata()
                .build())
        .create();

    table.resource().delete();

    awaitNothingLeft(table);
    table.awaitEvent("StopForced");
  }

  @Test
  void jobsThatAreOrphanedOnPurposeRunOnAndAreTakenOverAgain() {
    TestTable table = operator.running("reborn");
    List<String> before = table.generations();

    table.resource().withPropagationPolicy(DeletionPropagation.ORPHAN).delete();
    soon().until(() -> table.resource().get().getFinalizers().equals(List.of("orphan")));
    // There is no garbage collector here to do this.
    table.edit("metadata: {finalizers: null}");
    table.create().awaitReason("Running");

    assertThat(table.generations()).isEqualTo(before);
    assertThat(table.deployment("ingest").get().getMetadata().getOwnerReferences())
        .singleElement()
        .matches(owner -> owner.getUid().equals(table.resource().get().getMetadata().getUid()));
  }

  private static void awaitNothingLeft(TestTable table) {
    soon().until(() -> table.resource().get() == null);
    List<HasMetadata> left = new ArrayList<>();
    left.addAll(table.client().configMaps().inNamespace(table.namespace()).list().getItems());
    left.addAll(table.client().services().inNamespace(table.namespace()).list().getItems());
    left.addAll(
        TestTable.deployments(table.client()).inNamespace(table.namespace()).list().getItems());
    assertThat(left).noneMatch(object -> object.getMetadata().getName().startsWith(table.name()));
  }

  private static String take(TestTable table, int second, String trigger) {
    String path = table.location() + "/_speedy/flink/ingest/savepoints/savepoint-" + second;
    table.reportJob(
        "ingest",
        "jobStatus: {savepointInfo: {lastSavepoint: {location: '%s', timeStamp: %d000, triggerType: %s}}}"
            .formatted(path, second, trigger));
    table.awaitEvent("SavepointTaken: The ingest job took the savepoint " + path);
    return path;
  }

  private static JobStatus ingest(TestTable table) {
    return table.status().jobs().get(1);
  }
}
