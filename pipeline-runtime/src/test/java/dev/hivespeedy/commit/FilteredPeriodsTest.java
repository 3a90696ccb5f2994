package dev.hivespeedy.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.simulation.LocalRun;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which periods of a table with a transform are committed, and which are Held. */
class FilteredPeriodsTest {
  @TempDir Path folder;

  @Test
  void filteredRecordsDoNotDiluteTheRatioAndDuplicatesCountInIt() throws IOException {
    String transform = "transform: {where: id > 0, deduplicate: {key: [id]}}";
    var run = new LocalRun(folder, transform, "badData: {maxRejectedRatio: 0.24}");
    run.upload(
        "a", "{'id':0,'action':'x'}\n".repeat(96) + "{'id':1,'action':'x'}\n".repeat(3) + "text");

    assertThat(run.run().reason()).contains("1 of 4 rows that the transform left were rejected");

    run.describe(transform, "badData: {maxRejectedRatio: 0.25}").commit();
  }

  @Test
  void aPeriodWhoseRecordsAreAllFilteredIsCommittedWithNoRows() throws IOException {
    var run = new LocalRun(folder, "transform: {where: id > 5}");
    run.upload("a", "{'id':1,'action':'x'}", "{'action':'x'}");

    PeriodStatus status = run.commit();

    assertThat(List.of(status.records(), status.filtered(), status.rows()))
        .containsExactly(2L, 2L, 0L);
    assertThat(folder.resolve("table/" + Fixtures.FOLDER + "_SUCCESS")).exists();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "where: id > 5",
        "where: \"action = 'x' AND ID > 5\"",
        "explode: {expr: 'if(id > 5, array(1), null)', as: item}"
      })
  void unlessNoRecordHadAKeyThatTheFilterReads(String step) throws IOException {
    String transform = "transform: {" + step + "}";
    var run = new LocalRun(folder, transform);
    run.upload("a", "{'renamed':9,'action':'x'}");

    PeriodStatus held = run.run();
    assertThat(held.holdReason()).isEqualTo(HoldReason.EMPTY_PERIOD);
    assertThat(held.reason()).contains("keys that no record had: id.", "emptyPeriod: Commit");

    assertThat(run.describe(transform, "badData: {emptyPeriod: Commit}").commit().filtered())
        .isEqualTo(1);
  }

  @Test
  void anAbsentKeyHoldsNeitherAPeriodWithRowsNorItsLateFiles() throws IOException {
    var run = new LocalRun(folder, "transform: {where: \"id > 5 OR action = 'x'\"}");
    run.upload("a", "{'action':'x'}");
    run.commit();
    run.upload("late", "{'action':'y'}");

    assertThat(run.commit().filtered()).isEqualTo(1);
  }

  @Test
  void aComputedPartitionColumnIsHeldWithTheKeyThatItsExpressionReads() throws IOException {
    var run =
        new LocalRun(folder)
            .use(
                Fixtures.edited(
                    folder, "{name: action}", "{name: odd, expr: id % 2}, {name: action}"));
    run.upload("a", "{'action':'x','ann@example.com':{'id':1}}");

    assertThat(run.run().reason())
        .contains("any key that id % 2 reads", "nearest keys in the records are: *.id.")
        .doesNotContain("ann@");
  }

  @Test
  void anAbsentFieldDoesNotHoldAComputedPartitionColumnOfItsName() throws IOException {
    var run = new LocalRun(folder).use(partitionedBy("coalesce(action, string(id))", "action"));
    run.upload("a", "{'id':1}");

    assertThat(run.commit().rows()).isEqualTo(1);
  }

  @Test
  void aMisspeltFromIsHeldAlthoughThePartitionsExpressionIsTheSame() throws IOException {
    var run = new LocalRun(folder).use(partitionedBy("lower(action)", "event"));
    run.upload("a", "{'id':1,'event':'x'}");
    run.commit();

    run.use(
        partitionedBy(
            "lower(action)",
            "evnt",
            "rebuilds: [{name: again, from: '2021-05-29', to: '2021-05-29'}]"));

    assertThat(run.run().holdReason()).isEqualTo(HoldReason.MISSING_PARTITION_KEY);
  }

  private Table partitionedBy(String expr, String fromOfField, String... more) {
    return Fixtures.parse(
        folder,
        Fixtures.yaml(more)
            .replace("{name: action}", "{name: action, expr: '" + expr + "'}")
            .replace(
                "source: {",
                "source: {fields: [{name: action, type: string, from: " + fromOfField + "}], "));
  }
}
