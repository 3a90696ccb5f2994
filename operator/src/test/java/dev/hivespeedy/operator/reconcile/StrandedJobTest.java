package dev.hivespeedy.operator.reconcile;

import static dev.hivespeedy.operator.desired.Job.CONVERT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.operator.lifecycle.TableEvent;
import dev.hivespeedy.operator.lifecycle.TableEvent.Kind;
import dev.hivespeedy.operator.observed.ProbeResult;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An upgrade has stopped the job with a savepoint, and its new JobManager does not come up. */
class StrandedJobTest {
  private static final String SAVEPOINT = "s3://b/savepoint-1";
  private static final String INITIAL = "/spec/job/initialSavepointPath";
  private static final String GO_BACK = "flink: {image: 'pipeline:1'}";
  private static final String WAITING =
      "containerStatuses: [{name: flink-main-container, state: {waiting: {reason: %s}}}]";
  private static final String DEPLOYED =
      "'{\"spec\":{\"job\":{\"upgradeMode\":\"%s\"}},\"resource_metadata\":{\"metadata\":{\"generation\":2}}}'";

  private final World world = World.running();

  @BeforeEach
  void upgrade() {
    world.edit("flink: {image: broken}").pass();
    world.vitals.put(CONVERT, new ProbeResult.Unreachable<>("not started"));
    world.report(
        CONVERT,
        """
        jobManagerDeploymentStatus: DEPLOYING
        jobStatus: {state: RECONCILING, savepointInfo: {lastSavepoint: {location: '%s'}}}
        reconciliationStatus: {lastReconciledSpec: %s}
        """
            .formatted(SAVEPOINT, DEPLOYED.formatted("savepoint")));
    world.events.clear();
  }

  @ParameterizedTest
  @ValueSource(strings = {"ImagePullBackOff", "CreateContainerConfigError"})
  void goingBackStartsItFromThatSavepoint(String reason) {
    podWaits(reason).pass();
    assertThat(world.deployments)
        .as("it is left alone until the spec changes")
        .containsKey(CONVERT);

    world.edit(GO_BACK);
    settle();

    assertThat(world.field(CONVERT, INITIAL).asText()).isEqualTo(SAVEPOINT);
    assertThat(world.status.jobs().get(0).recoveringFrom()).isEqualTo(SAVEPOINT);
    world.deploy(CONVERT);
    settle();
    assertThat(world.ready().getReason()).isEqualTo("Running");
    assertThat(world.status.jobs().get(0).recoveringFrom()).isNull();
    assertThat(world.events)
        .extracting(TableEvent::kind)
        .containsExactly(Kind.RESTORING, Kind.UPGRADED);
  }

  @Test
  void theTroubleMayShowOnlyAfterTheEdit() {
    podWaits("ContainerCreating").edit(GO_BACK);
    settle();
    assertThat(world.field(CONVERT, INITIAL).asText()).isEmpty();

    podWaits("ErrImagePull");
    settle();

    assertThat(world.field(CONVERT, INITIAL).asText()).isEqualTo(SAVEPOINT);
  }

  @Test
  void theSavepointOutlastsASuspension() {
    podWaits("ErrImagePull").edit("suspend: true");
    settle();
    world.edit(GO_BACK).edit("suspend: false");
    settle();

    assertThat(world.field(CONVERT, "/spec/job/state").asText()).isEqualTo("running");
    assertThat(world.field(CONVERT, INITIAL).asText()).isEqualTo(SAVEPOINT);
  }

  @Test
  void aSavepointThatCannotBeReadIsTriedOnce() {
    podWaits("ErrImagePull").edit(GO_BACK);
    settle();

    world.deploy(CONVERT).fail(CONVERT, "Cannot find checkpoint or savepoint");
    settle();

    assertThat(world.field(CONVERT, INITIAL).asText()).isEmpty();
    assertThat(world.events)
        .extracting(TableEvent::kind)
        .containsExactly(Kind.RESTORING, Kind.STATE_LOST, Kind.STARTED_WITHOUT_STATE);
  }

  @Test
  void aJobWithNewerStateIsLeftToTheFlinkOperator() {
    world.report(
        CONVERT,
        "reconciliationStatus: {lastStableSpec: %s}".formatted(DEPLOYED.formatted("savepoint")));

    podWaits("ErrImagePull").edit(GO_BACK);
    settle();

    assertThat(world.events).extracting(TableEvent::kind).containsExactly(Kind.UPGRADING);
  }

  @Test
  void soIsOneThatWasDeployedFromItsLastCheckpoint() {
    world.report(
        CONVERT,
        "reconciliationStatus: {lastReconciledSpec: %s}"
            .formatted(DEPLOYED.formatted("last-state")));

    podWaits("ErrImagePull").edit(GO_BACK);
    settle();

    assertThat(world.events).extracting(TableEvent::kind).containsExactly(Kind.UPGRADING);
  }

  private World podWaits(String reason) {
    return world.pod(CONVERT, WAITING.formatted(reason));
  }

  private void settle() {
    for (int pass = 0; world.pass(); pass++) {
      assertThat(pass).isLessThan(10);
    }
  }
}
