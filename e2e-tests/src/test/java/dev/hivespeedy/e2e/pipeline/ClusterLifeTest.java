package dev.hivespeedy.e2e.pipeline;

import static dev.hivespeedy.e2e.pipeline.Applied.step;
import static dev.hivespeedy.e2e.pipeline.Applied.until;
import static dev.hivespeedy.e2e.pipeline.Kubectl.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.api.SavepointCause;
import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A table's whole life on the real cluster. Raw files arrive all the while in two days: one stays
 * open to the end, and the one before is committed early and then takes them as late files.
 */
@Tag("cluster")
class ClusterLifeTest {
  private static final int OPEN_DAY_FILES = 600;

  @TempDir Path folder;

  private Input input;
  private Site open;
  private Site early;
  private Applied table;

  @Test
  void everyRowIsThereOnceAfterEveryKindOfChange() throws Exception {
    input = Input.appLogs(OPEN_DAY_FILES + 200, 200, 10);
    open = new Site(Site.Kind.MINIO, folder, withoutLastColumn());
    early = open.dayBefore();
    open.set("startFrom", "'" + early.day() + "'")
        .set("lateFiles", "{wait: 7d, batchInterval: 10s}");
    table = Applied.small(open);

    try (var unused = table;
        var files = new Trickle(open, input.slice(0, OPEN_DAY_FILES), 6);
        var lateFiles = new Trickle(early, input.slice(OPEN_DAY_FILES, input.files().size()), 20)) {
      step("Apply");
      table.apply().awaitCondition("Ready");
      table.awaitProgress();
      int build = table.build();

      shortenTheWait();
      upgradeWithNewParallelism();
      addAColumn();
      breakTheImageAndGoBack();
      suspendAndResume();
      deletePods();
      assertThat(table.events()).noneMatch(event -> event.startsWith("StateLost"));
      assertThat(table.build()).as("the state was carried through all of that").isEqualTo(build);
      takeASavepointAndRestoreIt();
      deleteAndApplyAgain();

      step("End the wait");
      Input uploaded = files.stop();
      Input uploadedLate = lateFiles.stop();
      table.set("lateFiles.wait", "0s");
      assertWhole(open, uploaded);
      assertWhole(early, withLastColumnNull(uploadedLate));
    }
  }

  private void shortenTheWait() throws IOException {
    step("Shorten the wait");
    table.awaitCondition("SettingsApplied");
    List<String> pods = table.pods();
    assertThat(early.success()).isEmpty();
    Instant end = open.day().plusDays(1).atStartOfDay().toInstant(ZoneOffset.UTC);

    table.set("lateFiles.wait", Duration.between(end, Instant.now()).plusHours(6).toHours() + "h");

    table.awaitCondition("SettingsApplied");
    until(table::status, status -> early.day().toString().equals(status.lastCommittedPeriod()));
    assertThat(early.success()).isPresent();
    assertThat(open.success()).isEmpty();
    assertThat(table.pods()).isEqualTo(pods);
    assertThat(kubectl("get", "hst").replaceAll(" +", " "))
        .startsWith("NAME READY LAST PERIOD LATENCY HELD AGE\nevents True " + early.day() + " 1d");
  }

  private void upgradeWithNewParallelism() throws IOException {
    step("Raise the parallelism");
    open.set("flink.convert", Applied.size(2));
    table.set("flink.ingest", Applied.size(2)).awaitCondition("Ready");

    assertThat(table.pods()).filteredOn(pod -> pod.contains("taskmanager")).hasSize(4);
    assertThat(until(table::events, events -> events.toString().contains("Upgraded: The ingest")))
        .filteredOn(event -> event.startsWith("Upgrad"))
        .extracting(event -> event.replaceFirst(" job .*", ""))
        .containsExactly(
            "Upgrading: The convert",
            "Upgraded: The convert",
            "Upgrading: The ingest",
            "Upgraded: The ingest");
    assertThat(table.savepoints("ingest"))
        .extracting(Savepoint::cause)
        .containsExactly(SavepointCause.STOP);
    table.awaitProgress();
  }

  private void addAColumn() throws IOException {
    step("Add a column");
    open.set("flink.convert", Applied.size(1));
    open.set("flink.ingest", Applied.size(1));
    table.set("table.columns", input.columnsYaml()).awaitCondition("Ready");
    table.awaitProgress();
  }

  private void breakTheImageAndGoBack() throws IOException {
    step("Break the image");
    List<String> ingest = table.pods().stream().filter(pod -> pod.contains("ingest")).toList();
    open.set("flink.upgradeTimeout", "30s");
    table.set("flink.image", "localhost/hive-speedy/pipeline:missing");

    until(
        () -> table.awaitReason("UpgradeStalled"), message -> message.contains("pipeline:missing"));

    step("Go back");
    open.set("flink.upgradeTimeout", "null");
    table.set("flink.image", "null").awaitCondition("Ready");
    assertThat(table.pods()).as("ingest was spared").containsAll(ingest);
    assertThat(table.events()).anyMatch(event -> event.startsWith("Restoring: The convert"));
  }

  private void suspendAndResume() throws IOException {
    step("Suspend");
    table.set("suspend", "true").awaitReason("Suspended");
    until(table::pods, List::isEmpty);

    step("Resume");
    table.set("suspend", "false").awaitCondition("Ready");
    table.awaitProgress();
  }

  private void deletePods() throws IOException {
    for (String component : List.of("taskmanager", "jobmanager")) {
      step("Delete the " + component + " pods");
      kubectl("delete", "pods", "-l", "component=" + component);
      table.awaitProgress();
      table.awaitProgress();
      table.awaitCondition("Ready");
    }
    step("Delete the operator's pods");
    List<String> pods = table.pods();
    kubectl("delete", "pods", "--all", "--namespace=hive-speedy");
    table.set("latencyObjective", "1h").awaitCondition("SettingsApplied");
    assertThat(table.pods()).isEqualTo(pods);
  }

  private void takeASavepointAndRestoreIt() throws IOException {
    step("Take a savepoint");
    table.set("flink.savepoints", "{trigger: 1, keep: 2}");
    String path =
        until(
                () -> table.savepoints("ingest").get(0),
                newest -> newest.cause() == SavepointCause.TRIGGER)
            .path();
    table.awaitSavepointsKept("ingest", 2);
    table.awaitProgress();

    step("Restore it");
    table.set("flink.savepoints.restore.ingest", path).awaitCondition("Ready");
    assertThat(table.status().jobs()).anyMatch(job -> path.equals(job.restoredFrom()));
    assertThat(kubectl("logs", "deployment/events-ingest")).contains("from savepoint " + path);
    table.awaitProgress();
    table.set("flink.savepoints.restore", "null").awaitCondition("Ready");
  }

  private void deleteAndApplyAgain() throws IOException {
    step("Delete the resource");
    assertThat(table.events()).anyMatch(event -> event.startsWith("Committed: " + early.day()));
    System.out.println(String.join("\n", table.events()));
    table.delete();
    assertThat(
            kubectl("get", "flinkdeployments,deployments,pods,services,configmaps", "-o=name")
                .lines())
        .containsExactlyInAnyOrder("service/kubernetes", "configmap/kube-root-ca.crt");
    List<String> committed = early.tableFiles().stream().map(file -> file.key()).toList();

    step("Apply it again");
    table.apply().awaitCondition("Ready");
    table.awaitProgress();
    assertThat(early.tableFiles()).extracting(file -> file.key()).containsAll(committed);
  }

  private static void assertWhole(Site site, Input uploaded) throws Exception {
    Applied.awaitCommitted(site, uploaded.files().size());
    new Rows(uploaded).assertIn(site, Rows.WHOLE);
    site.onPeriod("verify").expect(0);
    System.out.println(site.success().orElseThrow());
  }

  private Input withoutLastColumn() {
    return new Input(
        input.files(),
        input.columns().subList(0, input.columns().size() - 1),
        input.partitionColumn());
  }

  /** Late builds keep the columns that their period was first committed with. */
  private Input withLastColumnNull(Input uploaded) {
    List<Column> columns = new ArrayList<>(withoutLastColumn().columns());
    columns.add(new Column("absent", "string", List.of("absent"), null));
    return new Input(uploaded.files(), columns, input.partitionColumn());
  }
}
