package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.store.StoredFile;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** From raw files to a committed day, judged by Hive's reader. */
class DayTest {
  @TempDir Path folder;

  /** Neither setting is the default. ChunksTest has every pair of SerDe and codec. */
  @ParameterizedTest
  @MethodSource("dev.hivespeedy.e2e.pipeline.Site$Kind#localOrBoth")
  void editsComeBackCellByCell(Site.Kind kind) throws Exception {
    Input input = Edits.load();
    var site =
        new Site(kind, folder, input)
            .set("table.serde", "Columnar")
            .set("table.compression", "Gzip");
    site.upload("edits", input);

    site.runOnce().expect(0);

    new Rows(input).assertIn(site, Rows.WHOLE);
    assertThat(site.tableFiles()).hasSize(Edits.NAMESPACES);
    JsonNode success = site.success().orElseThrow();
    assertThat(success.toString())
        .contains("\"formatVersion\":1,\"period\":\"" + site.day() + "\",\"revision\":1,")
        .contains("\"rawFiles\":24,\"records\":24433,\"expanded\":0,\"rows\":24433,\"rejected\":0,")
        .contains("\"partitions\":235,\"files\":235");
    assertThat(site.storage().staging().list("")).as("staged files and chunks").isEmpty();
    assertThat(site.onPeriod("verify").expect(0).out()).contains("24,433 rows in 235 files");
  }

  @Test
  void notificationsAloneBringEveryFileOnce() throws Exception {
    Input input = Edits.load();
    var site = new Site(Site.Kind.MINIO, folder, input);
    var day = new NotifiedDay(site, input);

    try (Speedy speedy = Speedy.startInThisJvm("run", "-f", site.file())) {
      day.deliver();
      day.assertCommitted(Edits.NAMESPACES);
      assertThat(speedy.log()).contains("Skipped a notification").doesNotContain("restarts");
    }
  }

  @Test
  void aMissingStreamDoesNotStopTheDay() throws Exception {
    Input input = Input.appLogs(2, 100, 5);
    var site = new Site(Site.Kind.MINIO, folder, input);
    new NotifiedDay(site, input);
    site.set(
        "source.notifications.kinesis.streamArn",
        "arn:aws:kinesis:us-east-1:000000000000:stream/gone");
    site.set("source.sweepInterval", "1s").upload("app", input);

    try (Speedy speedy = Speedy.startInThisJvm("run", "-f", site.file())) {
      await()
          .atMost(Duration.ofMinutes(2))
          .until(speedy::log, log -> log.contains("Cannot read the Kinesis stream gone"));
      site.set("lateFiles.wait", "0s");
      site.awaitStatus(site.day(), status -> status.state() == PeriodState.COMMITTED);
      assertThat(speedy.log()).doesNotContain("restarts");
    }
    new Rows(input).assertIn(site, Rows.WHOLE);
  }

  @ParameterizedTest
  @MethodSource("dev.hivespeedy.e2e.pipeline.Site$Kind#localOrBoth")
  void smallRollsAndFrequentCheckpointsGiveOneFilePerPartition(Site.Kind kind) throws Exception {
    Input input = Input.appLogs(20, 5_000, 300);
    var site =
        new Site(kind, folder, input)
            .set("staging.rollSize", "256Ki")
            .set("flink.checkpointInterval", "250ms");
    site.upload("app", input);

    site.runOnce().expect(0);

    assertThat(site.tableFiles()).hasSize(300);
    new Rows(input).assertIn(site, Rows.WHOLE);
  }

  @Test
  void aSmallTargetGivesFullFilesOfAtMostThatSize() throws Exception {
    long target = 2 << 20;
    Input input = Input.appLogs(4, 20_000, 1);
    var site = new Site(Site.Kind.LOCAL, folder, input).set("table.targetFileSize", "2Mi");
    site.upload("app", input);

    site.runOnce().expect(0);

    long bytes = site.tableFiles().stream().mapToLong(StoredFile::size).sum();
    assertThat(site.tableFiles())
        .hasSizeBetween(2, (int) (1 + bytes / (0.75 * target)))
        .allMatch(file -> file.size() <= target);
    new Rows(input).assertIn(site, Rows.WHOLE);
  }
}
