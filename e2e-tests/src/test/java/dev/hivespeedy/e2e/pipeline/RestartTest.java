package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.ledger.model.IngestLog;
import java.nio.file.Path;
import java.time.Duration;
import org.apache.flink.util.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** {@code speedy run}, killed and started again. */
class RestartTest {
  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource("dev.hivespeedy.e2e.pipeline.Site$Kind#minioOrBoth")
  void goesOnWithItsOpenUploadsAtAnotherParallelism(Site.Kind kind) throws Exception {
    Input input = Input.appLogs(8, 30_000, 3);
    Site site = open(kind, input);
    site.upload("early", input.slice(0, 6));
    try (Speedy speedy = Speedy.start("run", "-f", site.file())) {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(
              () ->
                  site.ledger().live().filter(live -> !live.log().uploads().isEmpty()).isPresent());
      assertThat(speedy.log()).doesNotContain("WARN");
    }

    site.upload("later", input.slice(6, 8));
    Speedy.Result result =
        site.set("flink.ingest.parallelism", "1").set("lateFiles.wait", "0s").runOnce().expect(0);

    assertThat(result.err()).doesNotContain("Dropped", "Began");
    assertThat(site.tableFiles()).hasSize(3);
    new Rows(input).assertIn(site, Rows.WHOLE);
  }

  @Test
  void buildsAnewWhenItsStateIsGone() throws Exception {
    Input input = Input.appLogs(3, 1000, 10);
    Site site = open(Site.Kind.LOCAL, input);
    site.upload("app", input);
    try (Speedy speedy = Speedy.start("run", "-f", site.file())) {
      // The period has ended, so its rows are converted during the wait.
      site.awaitStatus(site.day(), status -> status.rows() == 3000);
      IngestLog log = site.ledger().live().orElseThrow().log();
      assertThat(log.created()).hasSize(10);
      assertThat(log.isSealed()).as(speedy.log()).isFalse();
    }
    FileUtils.deleteDirectory(Path.of(site.table().flink().stateLocation().toString()).toFile());

    Speedy.Result result = site.set("lateFiles.wait", "0s").runOnce().expect(0);

    assertThat(result.err()).contains("Dropped build " + site.day() + ".1");
    assertThat(site.storage().staging().list("")).isEmpty();
    new Rows(input).assertIn(site, Rows.WHOLE);
  }

  @Test
  void aSecondRunTakesOverAndTheFirstStops() throws Exception {
    Input input = Input.appLogs(3, 1000, 10);
    Site site = open(Site.Kind.LOCAL, input);
    site.upload("app", input);
    try (Speedy first = Speedy.startInThisJvm("run", "-f", site.file())) {
      site.awaitStatus(site.day(), status -> status.rawFiles() == 3);
      try (Speedy second = Speedy.start("run", "-f", site.file())) {
        assertThat(first.end().expect(1).err()).contains("has taken over");
        site.set("lateFiles.wait", "0s");
        site.awaitStatus(site.day(), status -> status.state() == PeriodState.COMMITTED);
        assertThat(second.log()).doesNotContain("has taken over");
      }
    }
    new Rows(input).assertIn(site, Rows.WHOLE);
  }

  private Site open(Site.Kind kind, Input input) throws Exception {
    return new Site(kind, folder, input)
        .set("lateFiles.wait", "7d")
        .set("flink.checkpointInterval", "1s");
  }
}
