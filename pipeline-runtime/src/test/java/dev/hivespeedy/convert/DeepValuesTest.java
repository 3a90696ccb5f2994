package dev.hivespeedy.convert;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.model.RejectFile;
import dev.hivespeedy.simulation.LocalRun;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Staging unpacks the JSON in a struct's strings, so a row may nest deeper than its record. */
class DeepValuesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"", "transform: {deduplicate: {key: [id]}}"})
  void aRowThatNestsTooDeeplyIsARejectAndTheOthersAreStored(String transform) throws IOException {
    String yaml =
        Fixtures.yaml(transform, "badData: {maxRejectedRatio: 1}")
            .replace("type: int}", "type: int}, {name: s, type: 'struct<a:array<string>>'}");
    var run = new LocalRun(folder).use(Fixtures.parse(folder, yaml));
    run.upload("a", record(1, 199), record(2, 200), record(2, 1));

    PeriodStatus status = run.commit();

    assertThat(List.of(status.rows(), status.rejected())).containsExactly(2L, 1L);
    assertThat(RejectFile.reasonsOf(run.ledger().rejects()))
        .containsOnlyKeys("column s: nested deeper than 200 levels");
  }

  private static String record(int id, int depth) {
    String nested = "[".repeat(depth) + "]".repeat(depth);
    return "{'id':" + id + ",'action':'x','s':{'a':'" + nested + "'}}";
  }
}
