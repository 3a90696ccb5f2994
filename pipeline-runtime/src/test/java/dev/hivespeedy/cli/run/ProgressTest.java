package dev.hivespeedy.cli.run;

import static dev.hivespeedy.flink.JobCounters.RAW_FILES_READ;
import static dev.hivespeedy.flink.JobCounters.RECORDS_READ;
import static dev.hivespeedy.flink.JobCounters.ROWS_CONVERTED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.commit.CommitWatcher;
import dev.hivespeedy.convert.ConvertJob;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.ingest.IngestJob;
import dev.hivespeedy.ingest.plan.RunMode;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Table;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProgressTest {
  private static final LocalDate DAY = LocalDate.now(ZoneOffset.UTC).minusDays(1);
  private static final Duration PATIENCE = Duration.ofMinutes(1);

  @TempDir Path folder;

  @Test
  void theCountsGoOnAfterBothJobsHaveFailedOver() throws Exception {
    SettledResource resource = resource();
    Table table = resource.table();
    var meters = new SimpleMeterRegistry();
    var watcher =
        new CommitWatcher(() -> table, PipelineStores.of(table), Clock.systemUTC(), meters);
    upload("a.json", 3);
    try (var state = StateFolder.claim(table);
        var flink = new EmbeddedFlink(table, RunMode.CONTINUOUS, state, meters)) {
      List<EmbeddedJob> jobs =
          List.of(
              flink.submit(
                  "ingest", env -> IngestJob.define(env, resource, RunMode.CONTINUOUS), true),
              flink.submit("convert", env -> ConvertJob.define(env, resource), false));
      awaitCounts(flink, watcher, 1, 3, 3);

      // A loop that is interrupted while its task runs fails the task.
      assertThat(Thread.getAllStackTraces().keySet())
          .filteredOn(thread -> thread.getName().endsWith(" loop"))
          .hasSize(2)
          .allSatisfy(Thread::interrupt);
      for (EmbeddedJob job : jobs) {
        await().atMost(PATIENCE).until(job::newSetback, Optional::isPresent);
      }
      upload("b.json", 5);

      awaitCounts(flink, watcher, 2, 8, 8);
    }
  }

  private static void awaitCounts(
      EmbeddedFlink flink, CommitWatcher watcher, long files, long records, long rows) {
    ProgressCounts progress = flink.progress();
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () -> {
              watcher.catchUp();
              assertThat(List.of(RAW_FILES_READ, RECORDS_READ, ROWS_CONVERTED))
                  .map(progress::of)
                  .containsExactly(files, records, rows);
            });
  }

  private SettledResource resource() throws IOException {
    String yaml =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: events}
        spec:
          source: {location: "raw/dt={yyyy-MM-dd}/", sweepInterval: 200ms}
          table: {location: table, columns: [{name: id, type: int}]}
          startFrom: "%s"
          lateFiles: {wait: 0s, batchInterval: 1s}
          # Only the checkpoints that a seal asks for can commit in time.
          flink: {checkpointInterval: 1d}
        """
            .formatted(DAY);
    return ResourceText.read(Files.writeString(folder.resolve("table.yaml"), yaml)).settled();
  }

  private void upload(String name, int records) throws IOException {
    Path written = Files.writeString(folder.resolve(name), "{\"id\":1}\n".repeat(records));
    Files.move(written, Files.createDirectories(folder.resolve("raw/dt=" + DAY)).resolve(name));
  }
}
