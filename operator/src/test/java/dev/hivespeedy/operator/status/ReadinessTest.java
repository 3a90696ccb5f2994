package dev.hivespeedy.operator.status;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.PipelineStatus;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReadinessTest {
  private static final WatcherReading WELL =
      new WatcherReading.Answered(new PipelineStatus(List.of(), null));

  /** As Flink operator 1.7 writes it. */
  private static final String RUNNING =
      """
      jobManagerDeploymentStatus: READY
      jobStatus: {state: RUNNING}
      error: ""
      reconciliationStatus:
        state: DEPLOYED
        lastReconciledSpec: '{"spec":{},"resource_metadata":{"metadata":{"generation":2}}}'
      """;

  /** As 1.15 writes it, with values and shapes that the typed model of 1.10 refuses. */
  private static final String RUNNING_UNDER_A_NEWER_OPERATOR =
      """
      observedGeneration: 2
      jobManagerDeploymentStatus: READY
      lifecycleState: SOMETHING_NEW
      jobStatus: {state: RUNNING, savepointInfo: {novel: 1}}
      conditions: [{type: Running, status: "True"}]
      reconciliationStatus:
        state: DEPLOYED
        lastReconciledSpec: '{"spec":{"flinkVersion":"v2_0","flinkConfiguration":{"a":{"b":1}}}}'
      """;

  @Test
  void readyWhenBothJobsRunTheNewestSpec() {
    assertThat(with(RUNNING).isReady()).isTrue();
    assertThat(with(RUNNING_UNDER_A_NEWER_OPERATOR).isReady()).isTrue();
  }

  @Test
  void aJobOnAnOlderSpecIsUpgrading() {
    assertThat(
            List.of(
                with(RUNNING.replace("\"generation\":2", "\"generation\":1")),
                with(RUNNING_UNDER_A_NEWER_OPERATOR.replace("Generation: 2", "Generation: 1")),
                with(RUNNING.replace("DEPLOYED", "UPGRADING")),
                with(RUNNING.replace("DEPLOYED", "ROLLED_BACK"))))
        .extracting(Readiness::reason)
        .containsOnly(ReadyReason.UPGRADING);
  }

  @Test
  void aDeploymentWithoutStatusPointsToTheFlinkOperator() {
    assertThat(with("").reason()).isEqualTo(ReadyReason.WAITING_FOR_FLINK_OPERATOR);
  }

  @Test
  void aStoppedJobShowsItsState() {
    Readiness readiness = with(RUNNING.replace("RUNNING", "RESTARTING"));

    assertThat(readiness.reason()).isEqualTo(ReadyReason.JOB_NOT_RUNNING);
    assertThat(readiness.message()).contains("ingest", "RESTARTING");
  }

  @Test
  void anErrorShowsItsCausesAndGoesBeforeTheOtherJobsStart() {
    String failed =
        """
        error: '{"message":"No job","stackTrace":"at x","throwableList":[{"message":"No bucket"}]}'
        """;

    assertThat(Readiness.of(false, List.of(job("convert", ""), job("ingest", failed)), WELL))
        .contains(
            new Readiness(
                ReadyReason.JOB_FAILING, "FlinkDeployment ingest reports: No job: No bucket"));
    assertThat(with("error: plain words").message()).endsWith("reports: plain words");
  }

  @Test
  void theWatcherDecidesOnceTheJobsRun() {
    List<JobReading> jobs = List.of(job("convert", RUNNING));
    var failing = new WatcherReading.Answered(new PipelineStatus(List.of(), "Access denied"));

    assertThat(Readiness.of(false, jobs, new WatcherReading.Unknown())).isEmpty();
    assertThat(Readiness.of(false, jobs, new WatcherReading.Unreachable("refused")))
        .map(Readiness::reason)
        .contains(ReadyReason.WATCHER_UNREACHABLE);
    assertThat(Readiness.of(false, jobs, failing))
        .contains(
            new Readiness(
                ReadyReason.WATCHER_FAILING, "The commit watcher reports: Access denied"));
  }

  @Test
  void suspendedOnlyOnceNoJobRuns() {
    JobReading stopped = job("convert", RUNNING.replace("RUNNING", "FINISHED"));

    assertThat(Readiness.of(true, List.of(stopped, job("ingest", RUNNING)), WELL))
        .map(Readiness::reason)
        .contains(ReadyReason.SUSPENDING);
    assertThat(Readiness.of(true, List.of(stopped, job("never-started", "")), WELL))
        .map(Readiness::reason)
        .contains(ReadyReason.SUSPENDED);
  }

  private static Readiness with(String ingestStatus) {
    return Readiness.of(false, List.of(job("convert", RUNNING), job("ingest", ingestStatus)), WELL)
        .orElseThrow();
  }

  private static JobReading job(String name, String status) {
    String yaml = "metadata: {name: " + name + ", generation: 2}\nstatus:\n" + status.indent(2);
    return JobReading.of(
        new KubernetesSerialization().unmarshal(yaml, GenericKubernetesResource.class));
  }
}
