package dev.hivespeedy.ingest.log;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.plan.AdmittedFiles;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogWriterTest {
  private static final BuildId BUILD = new BuildId(DAY, 1);

  private Table table;
  private PipelineStores storage;

  @BeforeEach
  void begin(@TempDir Path folder) {
    table = Fixtures.table(folder);
    storage = Fixtures.storage(table);
    storage.ledger().period(DAY).begin(Fixtures.build(table, 1, Build.Kind.FULL));
  }

  @Test
  void onlyCompletedCheckpointsReachTheLedgerAndARestoreAppendsThemOnce() {
    LogWriter writer = start(List.of());
    writer.add(answer("a"));
    writer.snapshot(1, Fixtures.DAY_END);
    writer.add(answer("b"));
    List<BuildLogWriter.Saved> second = writer.snapshot(2, Fixtures.DAY_END);
    assertThat(live().log().answers()).isEmpty();

    writer.completed(1);
    assertThat(live().log().answers()).hasSize(1);

    start(second);
    start(second);
    assertThat(live().log().answers()).extracting(LogEntry.Answer::key).containsExactly("a", "b");
    assertThat(live().work().invalidReason()).isEmpty();
  }

  @Test
  void onlyTheNewestEpochDoubtsABuildThatItLostTheRaceFor() {
    LogWriter older = start(List.of());
    LogWriter winner = start(List.of());
    LogWriter newest = start(List.of());
    checkpoint(winner);

    checkpoint(older);
    assertThat(live().work().invalidReason()).isEmpty();

    checkpoint(newest);
    assertThat(live().work().invalidReason()).contains("the Flink state is behind the ledger");
    assertThat(live().log().answers()).hasSize(1);
  }

  @Test
  void asksForACheckpointBeforeThePlannerRunsOutOfRoom() {
    LogWriter writer = start(List.of());
    int answers = 0;
    while (!writer.wantsCheckpoint() && answers < AdmittedFiles.MAX_IN_FLIGHT) {
      writer.add(answer("f" + answers++));
    }

    assertThat(answers).isStrictlyBetween(1000, AdmittedFiles.MAX_IN_FLIGHT);
  }

  private LogWriter start(List<BuildLogWriter.Saved> state) {
    var writer = new LogWriter(storage, state);
    writer.obey(
        new PlannerMessage.Started(
            storage
                .ledger()
                .epochs()
                .take(table.pipeline(), storage.nonce(), storage.nonce(), Fixtures.DAY_END)));
    return writer;
  }

  private static void checkpoint(LogWriter writer) {
    writer.add(answer("a"));
    writer.snapshot(1, Fixtures.DAY_END);
    writer.completed(1);
  }

  private static LogMessage answer(String key) {
    return new LogMessage.Entry(BUILD, new LogEntry.Vanished(key, 1L));
  }

  private LiveBuild live() {
    return storage.ledger().period(DAY).live().orElseThrow();
  }
}
