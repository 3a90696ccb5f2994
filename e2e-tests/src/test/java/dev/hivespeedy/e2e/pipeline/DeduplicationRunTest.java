package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodStatus;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** De-duplication by {@code speedy run --once}, which starts each time without Flink's state. */
class DeduplicationRunTest {
  private static final String TABLE =
      """
      format: Parquet, columns: [{name: id, type: bigint}, {name: n, type: int}],
      partitioning: {dynamic: [{name: action}]}
      """;

  @TempDir Path folder;

  @Test
  void holdsAcrossFilesLateRevisionsAnEditOfTheKeyAndLostHashFiles() throws Exception {
    LocalTable table = withKey("id");
    table.upload(1, "a", "{'action':'a','id':1}\n{'action':'a','id':'1'}\n{'action':'a'}");
    Path raw = table.upload(1, "b", "{'action':'a','id':1}\n{'action':'b','id':1}\n{'action':'a'}");
    table.upload(1, "c", "{'action':'a','id':2,'n':1.5}");
    table.run().expect(0);
    assertThat(table.rows(1))
        .containsExactlyInAnyOrder("action=a id=1", "action=b id=1", "action=a", "action=a");
    assertThat(counts(table)).containsExactly(4L, 1L, 2L);

    withKey("n"); // A committed period goes on with its own key.
    table.upload(1, "late", "{'action':'a','id':1,'n':5}\n{'action':'a','id':2,'n':5}");
    table.run().expect(0);
    assertThat(table.rows(1)).hasSize(5).contains("action=a id=2 n=5");
    assertThat(counts(table)).containsExactly(5L, 1L, 3L);
    assertThat(hashFiles()).as("one for each partition").hasSize(2);

    PathUtils.deleteDirectory(folder.resolve("table/_speedy/hashes"));
    table.upload(1, "later", "{'action':'b','id':1}\n{'action':'b','id':3}");
    Path away = Files.move(raw, folder.resolve("away"));
    table.run().expect(3);
    assertThat(table.status(1).holdReason()).isEqualTo(HoldReason.BUILDS_FAILING);
    assertThat(table.status(1).reason()).contains("the hash file", "A rebuild of the period");
    assertThat(table.rows(1)).hasSize(5);

    Files.move(away, raw);
    table.run().expect(0);
    assertThat(table.rows(1)).hasSize(6).containsOnlyOnce("action=b id=1", "action=b id=3");
    assertThat(counts(table)).containsExactly(6L, 1L, 4L);
    assertThat(hashFiles()).hasSize(2);
  }

  private LocalTable withKey(String column) throws IOException {
    return new LocalTable(folder)
        .describe(
            TABLE,
            "transform: {deduplicate: {key: [" + column + "]}}",
            "badData: {maxRejectedRatio: 0.5}",
            "lateFiles: {afterDeletion: Append}");
  }

  private static List<Long> counts(LocalTable table) throws IOException {
    PeriodStatus status = table.status(1);
    return List.of(status.rows(), status.rejected(), status.duplicates());
  }

  private List<Path> hashFiles() throws IOException {
    try (Stream<Path> files = Files.walk(folder.resolve("table/_speedy/hashes"))) {
      return files.filter(Files::isRegularFile).toList();
    }
  }
}
