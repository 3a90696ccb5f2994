package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Raw files that are renamed or merged between two runs, as {@code run} and {@code verify} see
 * them.
 */
class ChangingRawFilesRunTest {
  private static final String TABLE = "format: Parquet, columns: [{name: id, type: int}]";

  @TempDir Path folder;

  @Test
  void aRotatedLogIsNotReadAgainWhileItsSuccessorGrows() throws Exception {
    var table = new LocalTable(folder).describe(TABLE);
    Path log = table.upload(1, "app.log", "{'id':1}\n");
    table.run().expect(0);

    Files.move(log, log.resolveSibling("app.log.1"));
    table.upload(1, "app.log", "{'id':2}\n{'id':2}\n");
    ScheduledExecutorService writer = Executors.newSingleThreadScheduledExecutor();
    try {
      writer.scheduleAtFixedRate(() -> append(log), 0, 100, TimeUnit.MILLISECONDS);
      table.run().expect(0);
    } finally {
      writer.shutdown();
      assertThat(writer.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
    }
    assertThat(table.rows(1)).containsExactly("id=1");

    table.run().expect(0);
    assertThat(table.rows(1)).containsOnlyOnce("id=1").hasSize(1 + Files.readAllLines(log).size());
  }

  private static void append(Path log) {
    try {
      Files.writeString(log, "{\"id\":2}\n", StandardOpenOption.APPEND);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void eachRowIsInTheTableOnce() throws Exception {
    var table = new LocalTable(folder).describe(TABLE);
    table.upload(1, "a.json", "{'id':1}\n");
    table.upload(1, "a.json._COPYING_", "{'id':1}\n");
    Path renamed = table.upload(2, "a.tmp", "{'id':1}\n");
    Path copied = table.upload(2, "b", "{'id':2}\n");
    Path firstPart = table.upload(3, "a", "{'id':1}\n");
    Path secondPart = table.upload(3, "b", "{'id':2}\n");
    table.run().expect(0);
    assertThat(table.rows(1)).containsExactly("id=1");
    table.onDay("verify", 1).expect(0);

    Files.move(renamed, renamed.resolveSibling("a"));
    table.upload(2, "copy-of-b", "{'id':2}\n");
    Files.delete(copied);
    table.upload(3, "merged", "{'id':1}\n{'id':2}\n");
    Files.delete(firstPart);
    Files.delete(secondPart);
    table.onDay("verify", 2).expect(0);
    assertThat(table.onDay("verify", 3).expect(3).out())
        .contains("03/a (and 1 more)", "03/merged may repeat");

    table.run().expect(3);
    assertThat(table.status(2).revision()).isEqualTo(1);
    assertThat(table.status(3).holdReason()).isEqualTo(HoldReason.RAW_FILES_REPLACED);

    table
        .describe(
            TABLE,
            "rebuilds: [{name: merged, from: '2021-05-03', to: '2021-05-03', allowMissing: true}]")
        .run()
        .expect(0);
    for (int day = 2; day <= 3; day++) {
      assertThat(table.rows(day)).containsExactlyInAnyOrder("id=1", "id=2");
      table.onDay("verify", day).expect(0);
    }
  }
}
