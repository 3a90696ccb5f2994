package dev.hivespeedy.ingest;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ledger.Build;
import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.LiveBuild;
import dev.hivespeedy.ledger.LogEntry;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.table.Table;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecorderTest {
  private static final BuildId BUILD = new BuildId(DAY, 1);

  private Table table;
  private Storage storage;

  @BeforeEach
  void begin(@TempDir Path folder) {
    table = Fixtures.table(folder);
    storage = Fixtures.storage(table);
    storage.ledger().period(DAY).begin(Fixtures.build(table, 1, Build.Kind.FULL));
  }

  @Test
  void onlyCompletedCheckpointsReachTheLedgerAndARestoreAppendsThemOnce() {
    Recorder recorder = start(List.of());
    recorder.add(answer("a"));
    recorder.snapshot(1, Fixtures.DAY_END);
    recorder.add(answer("b"));
    List<Recording.Saved> second = recorder.snapshot(2, Fixtures.DAY_END);
    assertThat(live().log().answers()).isEmpty();

    recorder.completed(1);
    assertThat(live().log().answers()).hasSize(1);

    start(second);
    start(second);
    assertThat(live().log().answers()).extracting(LogEntry.Answer::key).containsExactly("a", "b");
    assertThat(live().work().doubt()).isEmpty();
  }

  @Test
  void onlyTheNewestEpochDoubtsABuildThatItLostTheRaceFor() {
    Recorder older = start(List.of());
    Recorder winner = start(List.of());
    Recorder newest = start(List.of());
    checkpoint(winner);

    checkpoint(older);
    assertThat(live().work().doubt()).isEmpty();

    checkpoint(newest);
    assertThat(live().work().doubt()).contains("the Flink state is behind the ledger");
    assertThat(live().log().answers()).hasSize(1);
  }

  @Test
  void asksForACheckpointBeforeThePlannerRunsOutOfRoom() {
    Recorder recorder = start(List.of());
    int answers = 0;
    while (!recorder.wantsCheckpoint() && answers < Intake.MAX_IN_FLIGHT) {
      recorder.add(answer("f" + answers++));
    }

    assertThat(answers).isStrictlyBetween(1000, Intake.MAX_IN_FLIGHT);
  }

  private Recorder start(List<Recording.Saved> state) {
    var recorder = new Recorder(storage, state);
    recorder.obey(
        new Directive.Started(
            storage
                .ledger()
                .epochs()
                .take(table.pipeline(), storage.nonce(), storage.nonce(), Fixtures.DAY_END)));
    return recorder;
  }

  private static void checkpoint(Recorder recorder) {
    recorder.add(answer("a"));
    recorder.snapshot(1, Fixtures.DAY_END);
    recorder.completed(1);
  }

  private static Signal answer(String key) {
    return new Signal.Entry(BUILD, new LogEntry.Vanished(key));
  }

  private LiveBuild live() {
    return storage.ledger().period(DAY).live().orElseThrow();
  }
}
