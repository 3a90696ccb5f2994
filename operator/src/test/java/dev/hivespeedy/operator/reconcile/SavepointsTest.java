package dev.hivespeedy.operator.reconcile;

import static dev.hivespeedy.operator.desired.Job.INGEST;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavepointsTest {
  private static final String OURS =
      "s3://warehouse/actions/_speedy/flink/ingest/savepoints/savepoint-";

  private final World world = World.running().edit("flink: {savepoints: {keep: 2}}");

  @Test
  void theNewestAreKeptAndADeletedOneDoesNotComeBack() {
    take(1, 2, 3);
    assertThat(kept()).containsExactly("3", "2");

    world.edit("flink: {savepoints: {keep: 9}}");

    assertThat(kept()).containsExactly("3", "2");
  }

  @Test
  void noneIsDeletedWhileTheJobMayNeedIt() {
    world.vitals.put(INGEST, World.vitals(false));
    take(1, 2, 3);

    assertThat(kept()).containsExactly("3", "2", "1");
  }

  @Test
  void theOneToRestoreStaysAndTheListOutlivesTheFlinkDeployment() {
    take(1, 2);
    world.edit("flink: {savepoints: {restore: {ingest: '" + OURS + "1'}}}").pass();
    world.pass();
    world.deploy(INGEST);

    take(3, 4);

    assertThat(kept()).containsExactly("4", "3", "1");
  }

  /** From 1.10 on, an upgrade's savepoint is in a field that can hold other things too. */
  @ParameterizedTest
  @CsvSource({
    OURS + "9, 1",
    "KUBERNETES_OPERATOR_LAST_STATE, 0",
    "s3://warehouse/actions/_speedy/flink/ingest/checkpoints/0a/chk-7, 0",
    "s3://warehouse/other/_speedy/flink/ingest/savepoints/savepoint-9, 0"
  })
  void onlyTheJobsOwnSavepointsAreListedAndSoEverDeleted(String path, int listed) {
    upgrade("savepoint", path);

    assertThat(kept()).hasSize(listed);
  }

  /** The Flink operator leaves the path, and moves the only time that there is for it. */
  @Test
  void anUpgradesSavepointThatWasDeletedDoesNotComeBackAsTheNewest() {
    world.edit("flink: {savepoints: {keep: 1}}");
    upgrade("savepoint", OURS + "upgrade");
    assertThat(kept()).containsExactly("upgrade");
    long later = world.now.toEpochMilli() + 5000;

    world
        .report(
            INGEST,
            """
        jobStatus: {savepointInfo: {lastSavepoint: {location: '%smanual', timeStamp: %d, triggerType: MANUAL}}}
        reconciliationStatus: {reconciliationTimestamp: %d}
        """
                .formatted(OURS, later, later + 1000))
        .pass();

    assertThat(kept()).containsExactly("manual");
  }

  @ParameterizedTest
  @ValueSource(strings = {"last-state", "stateless"})
  void anUpgradeThatTakesNoSavepointDoesNotBringADeletedOneBack(String mode) {
    world.edit("flink: {savepoints: {keep: 1}}");
    take(1);

    upgrade(mode, OURS + "of-an-earlier-upgrade");

    assertThat(kept()).containsExactly("1");
  }

  /** As Flink operator 1.10 tells of it. */
  private void upgrade(String mode, String savepoint) {
    world.edit("flink: {ingest: {parallelism: 3}}").pass();
    world
        .deploy(INGEST)
        .report(
            INGEST,
            """
            observedGeneration: %s
            jobStatus: {upgradeSavepointPath: '%s'}
            reconciliationStatus:
              reconciliationTimestamp: %d
              lastReconciledSpec: '{"spec":{"job":{"upgradeMode":"%s"}}}'
            """
                .formatted(
                    world.field(INGEST, "/metadata/generation"),
                    savepoint,
                    world.now.toEpochMilli() + 1000,
                    mode));
  }

  @Test
  void aTriggerReachesAJobWhoseUpgradeIsHeldBack() {
    world.edit("flink: {image: other, savepoints: {trigger: 7}}").pass();

    assertThat(world.field(INGEST, "/spec/image").asText()).isEqualTo("pipeline:1");
    assertThat(world.field(INGEST, "/spec/job/savepointTriggerNonce").asInt()).isEqualTo(7);
    assertThat(world.pass()).isFalse();
  }

  private void take(int... numbers) {
    List<String> history =
        IntStream.of(numbers)
            .mapToObj(
                n ->
                    "{location: '%s%d', timeStamp: %d, triggerType: PERIODIC}"
                        .formatted(OURS, n, n * 500))
            .toList();
    world.report(INGEST, "jobStatus: {savepointInfo: {savepointHistory: " + history + "}}").pass();
  }

  private List<String> kept() {
    world.pass();
    return world.status.jobs().get(1).savepoints().stream()
        .map(savepoint -> savepoint.path().replace(OURS, ""))
        .toList();
  }
}
