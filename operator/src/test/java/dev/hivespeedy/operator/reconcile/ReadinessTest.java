package dev.hivespeedy.operator.reconcile;

import static dev.hivespeedy.operator.desired.Job.CONVERT;
import static dev.hivespeedy.operator.desired.Job.INGEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.operator.observed.ConditionType;
import dev.hivespeedy.operator.observed.ProbeResult;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadinessTest {
  private final World world = World.running();

  @Test
  void readyWhenBothJobsHaveCheckpointed() {
    assertThat(world.ready().getStatus()).isEqualTo("True");

    world.vitals.put(INGEST, World.vitals(false));

    assertThat(world.ready().getMessage()).contains("ingest", "first checkpoint");
  }

  @Test
  void theFlinkOperatorsWordDecidesWhereAJobManagerCannotBeReached() {
    world.vitals.put(INGEST, new ProbeResult.Unreachable<>("timed out"));
    assertThat(world.ready().getStatus()).isEqualTo("True");

    world.report(INGEST, "jobStatus: {state: RESTARTING}");

    assertThat(world.ready().getReason()).isEqualTo("JobNotRunning");
    assertThat(world.ready().getMessage()).contains("ingest", "RESTARTING");
  }

  /** As 1.15 writes it, with values and shapes that the typed model of 1.10 refuses. */
  @ParameterizedTest
  @CsvSource({
    "2, DEPLOYED, Running",
    "1, DEPLOYED, Upgrading",
    "2, UPGRADING, Upgrading",
    "2, ROLLED_BACK, Upgrading"
  })
  void aNewerFlinkOperatorIsUnderstood(int generation, String state, String reason) {
    world.edit("flink: {ingest: {parallelism: 3}}").pass();

    world.report(
        INGEST,
        """
        observedGeneration: %d
        lifecycleState: SOMETHING_NEW
        jobStatus: {savepointInfo: {novel: 1}}
        conditions: [{type: Running, status: "True"}]
        reconciliationStatus:
          state: %s
          lastReconciledSpec: '{"spec":{"flinkVersion":"v2_0","flinkConfiguration":{"a":{"b":1}}}}'
        """
            .formatted(generation, state));

    assertThat(world.ready().getReason()).isEqualTo(reason);
  }

  @Test
  void aJobThatANewerFlinkOperatorHasYetToFindIsStartingAndNotFailing() {
    world.report(INGEST, "{error: Job Not Found, jobStatus: {state: RECONCILING}}");

    assertThat(world.ready().getReason()).isEqualTo("JobNotRunning");
  }

  @Test
  void anUpgradeEndsThoughTheFlinkOperatorDoesNotCountALaterEditThatNeedsNoRestart() {
    world.edit("flink: {ingest: {parallelism: 3}}").pass();
    String deployed = "{\"spec\":" + world.field(INGEST, "/spec") + "}";
    world.edit("flink: {savepoints: {keep: 9}}").pass();

    world.report(
        INGEST,
        "{observedGeneration: 2, reconciliationStatus: {lastReconciledSpec: '%s'}}"
            .formatted(deployed));

    assertThat(world.ready().getReason()).isEqualTo("Running");
  }

  @Test
  void aShortFaultThatAllTablesMayShareDoesNotJumpTheQueueOfARollout() {
    world.defaultImage = "pipeline:2";
    world.hasTurn = false;
    world.fail(INGEST, "S3 is down").pass();
    assertThat(world.condition(ConditionType.UP_TO_DATE).getReason()).isEqualTo("AwaitingTurn");

    world.now = world.now.plusSeconds(3600);

    assertThat(world.condition(ConditionType.UP_TO_DATE).getReason()).isEqualTo("Upgrading");
  }

  @Test
  void anErrorShowsItsCausesAndGoesBeforeTheOtherJobsStart() {
    var fresh = new World();
    fresh.pass();
    assertThat(fresh.ready().getReason()).isEqualTo("WaitingForFlinkOperator");

    fresh.report(
        INGEST,
        """
        error: '{"message":"No job","stackTrace":"at x","throwableList":[{"message":"No bucket"}]}'
        """);
    assertThat(fresh.ready().getMessage()).endsWith("has the error: No job; caused by No bucket");
    assertThat(fresh.report(INGEST, "error: plain words").ready().getMessage())
        .endsWith("error: plain words");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          reason: CreateContainerConfigError, message: secret "keys" not found | | SecretMissing | "keys" not found
          reason: CreateContainerConfigError, message: configmap "c" not found | | JobFailing | "c" not found
          reason: ImagePullBackOff, message: denied | | ImageUnavailable | the image broken:1: denied
          reason: CrashLoopBackOff | exitCode: 2, message: "Bad type\\n\\tat x.y" | JobFailing | status 2: Bad type
          reason: CrashLoopBackOff | exitCode: 137, reason: OOMKilled | JobFailing | out of memory
          reason: ContainerCreating | | JobNotRunning | DEPLOYING
          """)
  void aPodSaysWhyItDoesNotRun(String waiting, String end, String reason, String message) {
    world.report(CONVERT, "jobManagerDeploymentStatus: DEPLOYING");

    world.pod(
        CONVERT,
        "containerStatuses: [{name: watcher, image: 'broken:1', state: {waiting: {%s}}, lastState: {terminated: {%s}}}]"
            .formatted(waiting, end == null ? "" : end));

    assertThat(world.ready().getReason()).isEqualTo(reason);
    assertThat(world.ready().getMessage()).contains(message).doesNotContain("at x.y");
  }

  @Test
  void aPodThatFitsNowhereIsNamed() {
    world.pod(
        INGEST, "conditions: [{type: PodScheduled, reason: Unschedulable, message: No cpu.}]");

    assertThat(world.ready().getReason()).isEqualTo("Unschedulable");
    assertThat(world.ready().getMessage()).contains("No cpu.");
  }

  @Test
  void theWatcherDecidesOnceTheJobsRun() {
    world.watcher = new ProbeResult.Unreachable<>("refused");
    assertThat(world.ready().getReason()).isEqualTo("WatcherUnreachable");

    world.watcher =
        new ProbeResult.Answered<>(new PipelineStatus(List.of(), "Access denied", null));
    assertThat(world.ready().getMessage()).isEqualTo("The commit watcher reports: Access denied");
  }

  @Test
  void nothingChangesUntilEveryoneHasBeenHeardAfterARestart() {
    world.fail(INGEST, "Out of luck").pass();

    world.watcher = new ProbeResult.Unknown<>();
    world.vitals.replaceAll((job, reading) -> new ProbeResult.Unknown<>());
    assertThat(world.pass()).isFalse();

    world.edit("latencyObjective: 1h").pass();
    assertThat(world.status.observedGeneration())
        .as("Ready describes the spec before")
        .isEqualTo(1);
  }

  @Test
  void theTransitionTimeMovesOnlyWhenAConditionFlips() {
    world.now = world.now.plusSeconds(60);
    String flipped = world.now.toString();
    world.fail(INGEST, "One cause").pass();
    world.now = world.now.plusSeconds(60);

    assertThat(world.fail(INGEST, "Another").ready().getLastTransitionTime()).isEqualTo(flipped);
  }

  @Test
  void aJobThatRunsOutOfHeapIsToldWhichFieldToRaise() {
    String message =
        world.fail(INGEST, "java.lang.OutOfMemoryError: Java heap space").ready().getMessage();

    assertThat(message).endsWith("Its heap is too small: double flink.ingest.memory.");
  }

  @Test
  void aHugeMessageKeepsItsCauseAndItsRemedy() {
    assertThat(world.fail(INGEST, "cause" + "x".repeat(1 << 20) + "remedy").ready().getMessage())
        .hasSizeLessThan(32_768)
        .contains("fails with cause")
        .endsWith("remedy");
  }

  @ParameterizedTest
  @CsvSource({
    "key AKIAIOSFODNN7EXAMPLE is unknown, key *** is unknown",
    "<AWSAccessKeyId>minio</AWSAccessKeyId>, <AWSAccessKeyId>***</AWSAccessKeyId>",
    "GET http://me:pw@host/a?X-Amz-Signature=abc&b=1, GET http://***@host/a?X-Amz-Signature=***&b=1",
    "AWS_SECRET_ACCESS_KEY=a/b+c is wrong, AWS_SECRET_ACCESS_KEY=*** is wrong",
    "s3://logs/dt=2021-05-29/a@b.json, s3://logs/dt=2021-05-29/a@b.json"
  })
  void credentialsInAJobsErrorAreHidden(String error, String shown) {
    assertThat(world.fail(INGEST, error).ready().getMessage()).endsWith(shown);
  }

  @Test
  void aTableThatNeverRanIsSuspendedAtOnce() {
    var fresh = new World().edit("suspend: true");
    fresh.pass();

    assertThat(fresh.ready().getReason()).isEqualTo("Suspended");
  }

  @Test
  void aSuspendedTableStaysSoThroughAnEditThatIsNeverAcknowledged() {
    world.edit("suspend: true").pass();
    assertThat(world.deploy(CONVERT).ready().getReason()).isEqualTo("Suspending");
    world.deploy(INGEST).pass();

    world.edit("flink: {image: other}").pass();

    assertThat(world.ready().getReason()).isEqualTo("Suspended");
    assertThat(world.field(INGEST, "/spec/image").asText()).isEqualTo("other");
  }
}
