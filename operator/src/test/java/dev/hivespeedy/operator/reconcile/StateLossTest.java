package dev.hivespeedy.operator.reconcile;

import static dev.hivespeedy.operator.desired.Job.CONVERT;
import static dev.hivespeedy.operator.desired.Job.INGEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.operator.lifecycle.TableEvent;
import dev.hivespeedy.operator.observed.ProbeResult;
import java.time.Duration;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class StateLossTest {
  private static final String FAILED = "jobStatus: {state: FAILED, updateTime: '1622548800000'}";

  private final World world = World.running();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          FileNotFoundException: Cannot find checkpoint or savepoint file | none               | true
          Could not recover job with job id bb72                          | none               | true
          Could not start the JobMaster | FileNotFoundException: No such file or directory: s3://b/ha | true
          Could not restore operator state backend                        | EOFException       | true
          Could not restore operator state backend                        | SdkClientException | false
          Could not retrieve checkpoint 7 from state handle               | Status Code: 503   | false
          TaskManager with id x is no longer reachable                    | none               | false
          """)
  void onlyStateThatCannotBeReadIsGivenUp(String outer, String root, boolean lost) {
    world.fail(INGEST, outer, root).pass();

    assertThat(world.deployments.containsKey(INGEST)).isEqualTo(!lost);
  }

  @Test
  void aJobWithoutStateIsNotReplacedOverAndOver() {
    world.vitals.put(INGEST, World.vitals(false, "Could not restore operator state backend"));

    assertThat(world.ready().getReason()).isEqualTo("JobFailing");
    assertThat(world.events).isEmpty();
  }

  @Test
  void aJobThatHasGivenUpIsStartedAnewInTime() {
    world.report(INGEST, FAILED).fail(INGEST, "Could not start the JobMaster").pass();
    assertThat(world.deployments).containsKey(INGEST);

    waitLong();

    assertThat(world.events)
        .extracting(TableEvent::kind)
        .containsExactly(TableEvent.Kind.STATE_LOST, TableEvent.Kind.STARTED_WITHOUT_STATE);
  }

  @Test
  void aJobThatTheLedgerTurnedAwayStaysDown() {
    world.report(INGEST, FAILED).fail(INGEST, "dev.hivespeedy.ledger.LedgerException: taken over");

    waitLong();

    assertThat(world.events).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "6, Error, true",
    "5, Error, false",
    "9, OOMKilled, false",
    "9, 'Error, message: SdkClientException', false"
  })
  void aJobManagerThatKeepsCrashingIsTriedWithoutState(int restarts, String end, boolean lost) {
    world
        .report(INGEST, "jobStatus: {state: RECONCILING}")
        .pod(INGEST, crashLoop(restarts, end))
        .pass();

    assertThat(world.deployments.containsKey(INGEST)).isEqualTo(!lost);
  }

  @Test
  void aBrokenUpgradeKeepsTheStateToGoBackTo() {
    world.edit("flink: {image: broken}").pass();
    world.deploy(CONVERT).report(CONVERT, FAILED).pod(CONVERT, crashLoop(9, "Error"));

    waitLong();

    assertThat(world.events)
        .extracting(TableEvent::kind)
        .containsExactly(TableEvent.Kind.UPGRADING, TableEvent.Kind.UPGRADE_STALLED);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          jobStatus: {state: RESTARTING}                                    | true
          error: Timed out stopping the job                                 | true
          {error: Invalid pod, reconciliationStatus: {state: UPGRADING}}     | false
          error: '{"type": "x.ValidationException", "message": "Too small"}' | false
          error: ''                                                         | false
          """)
  void aJobIsReplacedIfTheFlinkOperatorTriesInVainToStopIt(String status, boolean lost) {
    world.edit("flink: {image: other}").pass();
    world.report(CONVERT, status);

    waitLong();

    assertThat(world.events.stream().anyMatch(event -> event.kind() == TableEvent.Kind.STATE_LOST))
        .isEqualTo(lost);
  }

  @Test
  void aJobManagerThatCameBackWithoutItsJobIsReplacedAtOnceIfTheStateIsToBlame() {
    abandon("Cannot find checkpoint or savepoint file").pass();

    assertThat(world.deployments).doesNotContainKey(CONVERT);
  }

  @Test
  void anUpgradeThatDiedOfAPassingFaultIsTriedAgain() {
    world.edit("flink: {image: other}").pass();
    world.deploy(CONVERT);
    assertThat(abandon("Status Code 503 java.net.ConnectException").ready().getMessage())
        .contains("ConnectException");

    waitLong();

    assertThat(world.events)
        .extracting(TableEvent::kind)
        .contains(TableEvent.Kind.STARTED_WITHOUT_STATE);
  }

  @Test
  void goingBackFromAJobThatWasGivenUpDoesNotWait() {
    world.edit("flink: {image: other}").pass();
    world.deploy(CONVERT);
    abandon("NoClassDefFoundError").pass();
    assertThat(world.deployments).containsKey(CONVERT);

    world.edit("flink: {image: 'pipeline:1'}").pass();

    assertThat(world.deployments).doesNotContainKey(CONVERT);
  }

  @Test
  void anExitThatTheJobHasRunSinceIsForgotten() {
    abandon("Cannot find checkpoint or savepoint file")
        .report(CONVERT, "jobStatus: {updateTime: '1622549800000'}");

    assertThat(world.ready().getReason()).isEqualTo("JobNotRunning");
  }

  private World abandon(String lastWords) {
    world.vitals.put(CONVERT, new ProbeResult.Unreachable<>("HTTP 404"));
    return world
        .report(CONVERT, "jobStatus: {state: RECONCILING}")
        .pod(
            CONVERT,
            """
            containerStatuses:
              - name: flink-main-container
                restartCount: 1
                lastState: {terminated: {exitCode: 2, finishedAt: '%s', message: %s}}
            """
                .formatted(world.now, lastWords));
  }

  @Test
  void aSavepointThatCannotBeRestoredIsTriedOnce() {
    world.edit("flink: {savepoints: {restore: {ingest: 's3://state/gone'}}}").pass();
    world.pass();
    assertThat(world.field(INGEST, "/spec/job/initialSavepointPath").asText())
        .isEqualTo("s3://state/gone");

    world.deploy(INGEST).fail(INGEST, "Cannot find checkpoint or savepoint file");
    waitLong();

    assertThat(world.field(INGEST, "/spec/job").has("initialSavepointPath")).isFalse();
    assertThat(world.events)
        .extracting(TableEvent::kind)
        .containsExactly(
            TableEvent.Kind.RESTORING,
            TableEvent.Kind.STATE_LOST,
            TableEvent.Kind.STARTED_WITHOUT_STATE);
  }

  private void waitLong() {
    world.now = world.now.plus(Duration.ofMinutes(11));
    IntStream.range(0, 4).forEach(unused -> world.pass());
  }

  private static String crashLoop(int restarts, String end) {
    return """
        containerStatuses:
          - name: flink-main-container
            restartCount: %d
            state: {waiting: {reason: CrashLoopBackOff}}
            lastState: {terminated: {reason: %s, exitCode: 1}}
        """
        .formatted(restarts, end);
  }
}
