package dev.hivespeedy.e2e.promises;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.e2e.servers.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A ledger that a later release has written, as after a rollback. */
class NewerFormatTest {
  private static final String LEDGER = "table/_speedy/ledger/";
  private static final String REFUSAL =
      "s3://rcfile/table/_speedy/ledger/\\S+\\.json has format version 999, but this release reads up to \\d+\\. Use a newer release\\.";

  private final StoredTable stored = Release.all().get(0).table("rcfile");
  @TempDir Path folder;
  private TableOnMinio table;

  @BeforeEach
  void restoreWithACommitDue() throws IOException {
    table = stored.restore(folder).set("lateFiles.wait", "0s");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/epochs/", "/commits/", "/log/"})
  void runStopsBeforeItWritesAnything(String newerRecords) throws Exception {
    Map<String, String> before = makeNewer(newerRecords);

    assertThat(Speedy.run("run", "-f", table.file()).expect(1).err()).containsPattern(REFUSAL);
    assertThat(table.bucket().etags()).isEqualTo(before);
  }

  @Test
  void watchAndPreflightTellOfItAndLeaveItAlone() throws Exception {
    Map<String, String> before = makeNewer("/epochs/");

    try (Speedy watch =
        Speedy.startInThisJvm(
            "watch", "-f", table.file(), "--listen", "127.0.0.1:" + Server.freePort())) {
      assertThat(Speedy.run("preflight", "-f", table.file()).expect(1).out())
          .containsPattern(REFUSAL);
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(() -> assertThat(watch.log()).containsPattern(REFUSAL));
    }
    assertThat(table.bucket().etags()).isEqualTo(before);
  }

  /** The savepoint has a log record that is due, and a staged file waits to be converted. */
  @ParameterizedTest
  @EnumSource
  void aJobOnAClusterFailsWithoutAddingARecord(Flink.Job job) throws Exception {
    Map<String, String> before = makeNewer("/epochs/");

    try (var flink = new Flink(folder.resolve("checkpoints"));
        var running = flink.restore(job, table.resource(), stored)) {
      assertThatThrownBy(() -> await().atMost(Duration.ofMinutes(1)).until(running::hasFinished))
          .rootCause()
          .hasMessageFindingMatch(REFUSAL);
    }
    assertThat(table.bucket().etags()).containsAllEntriesOf(before);
    assertThat(table.bucket().keysBelow(LEDGER)).isSubsetOf(before.keySet());
  }

  /** Raises the version of the last record in such a folder, and gives the bucket's ETags. */
  private Map<String, String> makeNewer(String kind) {
    Bucket bucket = table.bucket();
    String key =
        Collections.max(
            bucket.keysBelow(LEDGER).stream().filter(each -> each.contains(kind)).toList());
    String newer = bucket.text(key).replaceFirst("\"formatVersion\":\\d+", "\"formatVersion\":999");
    bucket.put(key, newer.getBytes(UTF_8));
    return bucket.etags();
  }
}
