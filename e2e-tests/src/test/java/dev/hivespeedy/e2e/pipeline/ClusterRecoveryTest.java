package dev.hivespeedy.e2e.pipeline;

import static dev.hivespeedy.e2e.pipeline.Applied.step;
import static dev.hivespeedy.e2e.pipeline.Applied.until;
import static dev.hivespeedy.e2e.pipeline.Kubectl.kubectl;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.SavepointCause;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What goes wrong with jobs on the real cluster: each is named, and cured with no step by hand. */
@Tag("cluster")
class ClusterRecoveryTest {
  @TempDir Path folder;

  private Site site;
  private Applied table;

  @Test
  void everyRowIsThereOnceAfterEveryKindOfTrouble() throws Exception {
    Input input = Input.appLogs(400, 200, 10);
    site = new Site(Site.Kind.MINIO, folder, input).set("lateFiles.wait", "7d");
    table = Applied.small(site);

    try (var unused = table;
        var files = new Trickle(site, input, 6)) {
      startWithAMissingSecret();
      upgradeIntoACrashLoopAndGoBack();
      takeSavepointsByTheClock();
      restoreASavepointThatIsNotThere();
      loseTheStateOnS3();

      step("End the wait");
      Input uploaded = files.stop();
      table.set("lateFiles.wait", "0s");
      Applied.awaitCommitted(site, uploaded.files().size());
      new Rows(uploaded).assertIn(site, Rows.WHOLE);
    }
  }

  private void startWithAMissingSecret() throws IOException {
    step("Name a Secret that is not there");
    assertThat(table.set("s3.credentialsSecret", "misspelt").awaitReason("SecretMissing"))
        .contains("misspelt");

    step("Correct it");
    table.set("s3.credentialsSecret", "s3-keys").awaitCondition("Ready");
    assertThat(table.events()).anyMatch(event -> event.contains("never reached a checkpoint"));
    table.awaitProgress();
  }

  private void upgradeIntoACrashLoopAndGoBack() throws IOException {
    step("Let no checkpoint or savepoint succeed");
    table.set(
        "flink.configuration",
        "{state.savepoints.dir: 's3://absent/s', execution.checkpointing.timeout: 10 ms, execution.checkpointing.tolerable-failed-checkpoints: '0'}");
    until(
        () -> table.awaitReason("JobFailing"),
        message -> message.contains("Exceeded checkpoint tolerable failure"));

    step("Go back");
    table.set("flink.configuration", "null").awaitCondition("Ready");
    assertThat(table.events()).anyMatch(event -> event.startsWith("SavepointSkipped"));
    table.awaitProgress();
  }

  private void takeSavepointsByTheClock() throws IOException {
    step("Take savepoints by the clock");
    List<String> pods = table.pods();
    table.set("flink.savepoints", "{interval: 10s, keep: 2}");
    until(
        table::events,
        events ->
            events.stream().filter(event -> event.startsWith("SavepointTaken: The ingest")).count()
                >= 4);

    table.set("flink.savepoints", "{keep: 2}").awaitCondition("Ready");
    table.awaitSavepointsKept("ingest", 2);
    assertThat(table.savepoints("ingest"))
        .allMatch(each -> each.cause() == SavepointCause.INTERVAL);
    assertThat(table.pods()).isEqualTo(pods);
  }

  private void restoreASavepointThatIsNotThere() throws IOException {
    step("Restore a savepoint that is not there");
    String gone = table.savepoints("ingest").get(0).path() + "-gone";
    table.set("flink.savepoints.restore.ingest", gone);

    until(
        table::events,
        events ->
            events.stream()
                .anyMatch(event -> event.startsWith("StateLost") && event.contains(gone)));
    table.awaitCondition("Ready");
    table.awaitProgress();
  }

  private void loseTheStateOnS3() {
    step("Delete Flink's state, and the JobManagers");
    long losses = losses();
    Store store = site.storage().table();
    store.delete(store.list("_speedy/flink/").map(StoredFile::key).toList());
    kubectl("delete", "pods", "-l", "component=jobmanager");

    until(this::losses, now -> now == losses + 2);
    table.awaitCondition("Ready");
    table.awaitProgress();
  }

  private long losses() {
    return table.events().stream().filter(event -> event.startsWith("StartedWithoutState")).count();
  }
}
