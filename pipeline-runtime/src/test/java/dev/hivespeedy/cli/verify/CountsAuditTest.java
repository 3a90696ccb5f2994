package dev.hivespeedy.cli.verify;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.model.RowCounts;
import dev.hivespeedy.simulation.LocalRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each check of a transform's counts, on a ledger that was changed so that it fails. */
class CountsAuditTest {
  private static final String ANY_REJECTS = "badData: {maxRejectedRatio: 1}";

  @TempDir Path folder;
  private LocalRun run;
  private Path raw;

  @BeforeEach
  void describe() {
    run =
        new LocalRun(
            folder,
            ANY_REJECTS,
            "transform: {explode: {expr: 'array(1, 2)', as: item}, where: id > 0, deduplicate: {key: [id]}}");
  }

  private void commit() throws IOException {
    raw =
        run.upload(
            "a",
            "{'id':1,'action':'x'}",
            "{'id':0}",
            "{'id':-1}",
            "{'id':1,'action':'y'}",
            "{'id':2,'action':'y'}",
            "text");
    run.commit();
  }

  @Test
  void aSoundPeriodPassesAfterAnEditOfItsFilterAndALateFile() throws IOException {
    commit();
    assertThat(audit().totals().counts()).isEqualTo(new RowCounts(6, 5, 3, 1, 4, 3));

    run.describe(ANY_REJECTS, "transform: {where: id > 5}")
        .upload("late", "{'id':2,'action':'y'}", "{'id':3}", "{'id':0}");
    run.commit();

    assertThat(audit()).isEqualTo(new Audit.Report(audit().totals(), List.of(), List.of()));
    assertThat(audit().totals().counts()).isEqualTo(new RowCounts(9, 8, 4, 1, 6, 6));
  }

  @ParameterizedTest
  @CsvSource({
    "commits, expanded, 5",
    "commits, filtered, 4",
    "commits, duplicates, 3",
    "receipts, expanded, 5",
    "receipts, filtered, 4"
  })
  void aWrongCountDoesNotBalance(String records, String count, int right) throws IOException {
    commit();
    edit(records, '"' + count + "\":" + right, '"' + count + "\":9");

    assertThat(audit().differences())
        .anyMatch(
            line -> line.startsWith("The ledger does not balance") && line.contains(count + "=9"));
  }

  @Test
  void onlyTheRecountSeesThatTheFilterShouldHaveKeptARecord() throws IOException {
    commit();
    edit("commits", "id > 0", "id >= 0");

    assertThat(audit().differences())
        .containsExactly(
            "The raw file "
                + raw
                + " now gives 6 records, 5 expanded and 2 filtered, but the ledger has 6 records, 5 expanded and 4 filtered");
  }

  @Test
  void onlyTheRecountSeesThatExplodeShouldHaveMadeMoreRows() throws IOException {
    commit();
    edit("commits", "array(1, 2)", "array(1, 2, 3)");

    assertThat(audit().differences())
        .singleElement()
        .asString()
        .contains("now gives 6 records, 10 expanded");
  }

  @Test
  void aRawFileThatIsGoneIsNamedAsNotCounted() throws IOException {
    commit();
    Files.delete(raw);

    assertThat(audit().notes())
        .singleElement()
        .asString()
        .contains("not checked for 1 raw file", raw.toString());
  }

  @ParameterizedTest
  @CsvSource({"false, action=twice/", "true, action=twice/ action=nulls/"})
  void aKeyThatAPartitionHasTwiceIsNamed(boolean nullsAreEqual, String partitions)
      throws IOException {
    run.describe()
        .upload(
            "a",
            "{'id':1,'action':'once'}",
            "{'id':1,'action':'twice'}",
            "{'action':'nulls'}",
            "{'action':'nulls'}");
    run.commit();
    run.upload("late", "{'id':1,'action':'twice'}", "{'id':2,'action':'once'}");
    run.commit();
    edit(
        "commits",
        "\"transform\":{",
        "\"transform\":{\"deduplication\":{\"key\":[\"id\"],\"nullsAreEqual\":"
            + nullsAreEqual
            + "},");

    assertThat(audit().differences())
        .containsExactlyInAnyOrderElementsOf(
            Stream.of(partitions.split(" "))
                .map(
                    partition ->
                        folder
                            + "/table/"
                            + Fixtures.FOLDER
                            + partition
                            + " has rows with the same id")
                .toList());
  }

  @ParameterizedTest
  @CsvSource({"ID", "'id, ACTION'"})
  void aKeyMayNameItsColumnsInAnyCase(String key) throws IOException {
    run.describe("transform: {deduplicate: {key: [" + key + "]}}")
        .upload("a", "{'id':1,'action':'x'}", "{'id':2,'action':'x'}", "{'id':1}", "{'id':1}");
    run.commit();

    assertThat(audit().differences()).isEmpty();
  }

  private Audit.Report audit() {
    return new Audit(run.table(), run.stores(), Fixtures.DAY).run();
  }

  /** Replaces text in the first record of one of the period's folders in the ledger. */
  private void edit(String records, String text, String replacement) throws IOException {
    Path record =
        folder.resolve("table/_speedy/ledger/periods/2021-05-29/" + records + "/000001.json");
    assertThat(record).content().contains(text);
    Files.writeString(record, Files.readString(record).replace(text, replacement));
  }
}
