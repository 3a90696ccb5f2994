package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.table.Table;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Predicate;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Edits of the resource under one {@code speedy run}, and what that leaves when it is killed. */
class LiveEditsTest {
  @TempDir Path folder;
  private Site site;
  private Table table;
  private PipelineStores storage;

  @Test
  void editsTakeEffectWithoutARestart() throws Exception {
    Input input = Input.appLogs(2, 99, 3);
    site =
        new Site(Site.Kind.LOCAL, folder, input)
            .set("source.sweepInterval", "200ms")
            .set("lateFiles", "{wait: 0s, policy: Hold, batchInterval: 1s}");
    table = site.table();
    storage = site.storage();
    site.upload("app", input.slice(0, 1));
    site.upload(site.folder() + "bad.json", "{\"cut\":\n".getBytes(UTF_8));
    String foreign = site.folder() + "action=click/000000_0";

    try (Speedy speedy = Speedy.startInThisJvm("run", "-f", site.file())) {
      awaitStatus(status -> status.holdReason() == HoldReason.TOO_MANY_REJECTS);
      site.set("badData.maxRejectedRatio", "0.01");
      awaitStatus(status -> status.revision() == 1 && status.rows() == 99);

      site.set("lateFiles.policy", "Apend");
      awaitLog(speedy, "is not valid, so the earlier settings stay: spec.lateFiles.policy");
      storage.source().put(site.folder() + "late.json.gz", ByteBuffer.wrap(input.files().get(1)));
      awaitStatus(status -> status.heldLateFiles() == 1 && status.revision() == 1);

      storage.table().put(foreign, ByteBuffer.wrap("old rows".getBytes(UTF_8)));
      site.set("lateFiles.policy", "Append");
      awaitStatus(status -> status.holdReason() == HoldReason.FOREIGN_FILES);
      site.set(
          "rebuilds",
          "[{name: take, from: '%1$s', to: '%1$s', replaceForeign: true}]".formatted(site.day()));
      awaitStatus(status -> status.revision() == 2 && status.rows() == 198);
      new Rows(input).assertIn(site, Rows.WHOLE);

      site.set("flink.ingest.parallelism", "7");
      awaitLog(speedy, "The edit of spec.flink takes effect only after a restart");
      assertThat(speedy.log())
          .containsOnlyOnce("is not valid")
          .containsOnlyOnce("Took up the edit of spec.badData")
          .containsOnlyOnce("Took up the edit of spec.lateFiles")
          .containsOnlyOnce("Took up the edit of spec.rebuilds")
          .doesNotContain("job restarts");
    }
  }

  /** Not through the site, which reads the resource, and that is not always valid. */
  private void awaitStatus(Predicate<PeriodStatus> condition) {
    await()
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> Overview.readAll(table, storage).status(Instant.now()).periods(),
            all -> !all.isEmpty() && condition.test(all.get(0)));
  }

  private static void awaitLog(Speedy speedy, String text) {
    await().atMost(Duration.ofMinutes(1)).until(speedy::log, log -> log.contains(text));
  }
}
