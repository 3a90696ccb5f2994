package dev.hivespeedy.e2e.operator;

import static dev.hivespeedy.e2e.operator.TestTable.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.operator.Installation.Tuning;
import dev.hivespeedy.table.ColumnCheck;
import dev.hivespeedy.table.Table;
import dev.hivespeedy.table.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Edits of a running table, each by its own route. */
class UpgradeTest {
  private static final String IMAGE = "/spec/image";
  private static final String MODE = "/spec/job/upgradeMode";
  private static final String STATE = "/spec/job/state";

  private static Installation operator;

  @BeforeAll
  static void install() throws Exception {
    operator = Installation.confined("upgrades", Tuning.HASTY);
  }

  @AfterAll
  static void uninstall() throws IOException {
    if (operator != null) {
      operator.close();
    }
  }

  @Test
  void aLiveEditRestartsNothingAndShowsWhenItIsTakenUp() {
    TestTable table = operator.running("live");
    tellWatcher(table);
    tellIngest(table);
    table.awaitCondition("SettingsApplied", "Applied");
    List<String> before = table.generations();

    table.edit(
        """
        spec:
          lateFiles: {wait: 1m}
          badData: {damagedFile: Salvage}
          rebuilds: [{name: again, from: "2021-05-01", to: "2021-05-02"}]
          latencyObjective: 1h
        """);

    assertThat(table.awaitCondition("SettingsApplied", "Pending").getMessage())
        .contains("watcher and the ingest job");
    assertThat(mounted(table).lateFiles().waitTime()).hasMinutes(1);
    tellWatcher(table);
    soon()
        .until(
            () ->
                !table
                    .awaitCondition("SettingsApplied", "Pending")
                    .getMessage()
                    .contains("watcher"));
    tellIngest(table);
    table.awaitCondition("SettingsApplied", "Applied");
    table.awaitReason("Running");
    table.awaitEvent("SettingsApplied");
    assertThat(table.generations()).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          image    | savepoint  | flink: {image: other}
          sizes    | last-state | flink: {upgradeMode: LastState, ingest: {parallelism: 3}, convert: {memory: 3Gi}}
          columns  | savepoint  | table: {columns: [{name: user_id, type: bigint}, {name: os, type: string}]}
          settings | stateless  | flink: {upgradeMode: Stateless, configuration: {pipeline.name: x}}
          """)
  void convertIsUpgradedFirstAndIngestOnceItIsHealthy(String name, String mode, String edit) {
    TestTable table = operator.running(name);
    List<String> before = table.generations();

    table.edit("spec: {" + edit + "}");

    assertThat(table.awaitReason("Upgrading").getMessage()).contains("convert");
    assertThat(table.field("convert", MODE)).isEqualTo(mode);
    operator
        .pods()
        .jobManager(name + "-convert", "checkpoints", "{\"latest\": {\"restored\": {}}}");
    table.deploy("convert");
    letTheOperatorWork(table);
    assertThat(table.generations().get(1))
        .as("before convert's checkpoint")
        .isEqualTo(before.get(1));

    operator.pods().heal(name + "-convert");
    table.awaitEvent("Upgrading: The ingest");
    assertThat(table.field("ingest", MODE)).isEqualTo(mode);
    table.deploy("ingest");
    table.awaitReason("Running");
    assertThat(table.events())
        .extracting(event -> event.replaceFirst(" job .*", ""))
        .containsExactly(
            "Upgrading: The convert",
            "Upgraded: The convert",
            "Upgrading: The ingest",
            "Upgraded: The ingest");
  }

  @Test
  void anEditOfOneJobLeavesTheOtherAlone() {
    TestTable table = operator.running("single");
    List<String> before = table.generations();

    table.edit("spec: {flink: {ingest: {parallelism: 3}}}");

    table.awaitField("ingest", "/spec/job/parallelism", "3");
    table.deploy("ingest");
    table.awaitReason("Running");
    assertThat(table.generations().get(0)).isEqualTo(before.get(0));
  }

  @Test
  void aSecondEditAndARestartInTheMiddleEndInTheNewestSpec() throws IOException {
    TestTable table = operator.running("twice");
    table.edit("spec: {flink: {image: second}}");
    table.awaitField("convert", IMAGE, "second");
    table.deploy("convert");
    table.awaitField("ingest", IMAGE, "second");

    table.edit("spec: {flink: {image: third}}");
    table.awaitField("convert", IMAGE, "third");
    operator.restart();
    table.deploy("ingest");
    table.awaitEvent("Upgraded: The ingest");

    assertThat(table.field("ingest", IMAGE)).isEqualTo("second");
    table.deploy("convert");
    table.awaitField("ingest", IMAGE, "third");
    table.deploy("ingest");
    table.awaitReason("Running");
  }

  @Test
  void aStalledUpgradeIsReportedWithItsCauseAndGoingBackRecovers() {
    TestTable table =
        operator.running("stalled", "flink: {upgradeTimeout: 1s, checkpointInterval: 1s}");
    List<String> before = table.generations();
    String image = table.field("convert", IMAGE);
    table.edit("spec: {flink: {image: broken}}");
    table.awaitField("convert", IMAGE, "broken");
    table.deploy("convert", "DEPLOYING");
    table.reportJob(
        "convert", "jobStatus: {savepointInfo: {lastSavepoint: {location: s3://b/sp}}}");
    var pod = table.stuckPod("ImagePullBackOff", "not found");

    soon()
        .until(
            () ->
                table
                    .awaitReason("UpgradeStalled")
                    .getMessage()
                    .contains("image broken: not found"));
    table.awaitEvent("UpgradeStalled");

    table.edit("spec: {flink: {image: null, upgradeTimeout: null}}");
    table.awaitField("convert", IMAGE, image);
    assertThat(table.field("convert", "/spec/job/initialSavepointPath")).isEqualTo("s3://b/sp");
    pod.withGracePeriod(0).delete();
    table.deploy("convert");
    table.awaitReason("Running");
    assertThat(table.generations().get(1)).as("ingest was spared").isEqualTo(before.get(1));
  }

  @Test
  void aJobThatCannotTakeASavepointGoesBackFromItsLastState() {
    TestTable table = operator.running("crashing");
    table.edit("spec: {flink: {image: crashes}}");
    table.awaitField("convert", IMAGE, "crashes");
    operator
        .pods()
        .fail(
            "crashing-convert",
            "JobException: x\n\tat a.b\nCaused by: NoSuchMethodError: y\n\tat c.d");
    table.deploy("convert");
    assertThat(table.awaitReason("JobFailing").getMessage())
        .endsWith("caused by NoSuchMethodError: y");

    table.edit("spec: {flink: {image: null}}");

    table.awaitField("convert", MODE, "last-state");
    table.awaitEvent("SavepointSkipped");
    operator.pods().heal("crashing-convert");
    table.deploy("convert");
    table.awaitReason("Running");
    assertThat(table.field("convert", MODE)).isEqualTo("savepoint");
  }

  @Test
  void suspendingStopsBothJobsAndResumingStartsThem() {
    TestTable table = operator.running("paused");

    table.edit("spec: {suspend: true}");
    table.awaitReason("Suspending");
    TestTable.JOBS.forEach(job -> assertThat(table.field(job, STATE)).isEqualTo("suspended"));
    table.deployBoth();
    table.awaitReason("Suspended");

    table.edit("spec: {suspend: false}");
    table.awaitReason("JobNotRunning");
    TestTable.JOBS.forEach(job -> assertThat(table.field(job, STATE)).isEqualTo("running"));
    table.deployBoth();
    table.awaitReason("Running");
    assertThat(table.events())
        .extracting(event -> event.split(":", 2)[0])
        .containsExactly("Suspended", "Suspended", "Resumed", "Resumed");
  }

  private static void letTheOperatorWork(TestTable table) {
    int polls = operator.pods().requestsToWatcher(table.name());
    soon().until(() -> operator.pods().requestsToWatcher(table.name()) >= polls + 4);
  }

  private static void tellWatcher(TestTable table) {
    String status = "{\"periods\": [], \"settingsId\": \"%s\"}";
    operator.pods().watcher(table.name(), status.formatted(mounted(table).settingsId()));
  }

  private static void tellIngest(TestTable table) {
    String accumulators =
        "{\"user-task-accumulators\": [{\"name\": \"hivespeedy.dev/settings\", \"value\": \"%s\"}]}";
    operator
        .pods()
        .jobManager(
            table.name() + "-ingest",
            "accumulators",
            accumulators.formatted(mounted(table).settingsId()));
  }

  private static Table mounted(TestTable table) {
    return Tables.parse(table.mountedFile(), Path.of("/etc/hive-speedy"), ColumnCheck.NONE)
        .withDefaultLayout();
  }
}
