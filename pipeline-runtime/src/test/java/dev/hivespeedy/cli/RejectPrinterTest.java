package dev.hivespeedy.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.simulation.LocalRun;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Where {@code speedy rejects} finds the records, which nothing below the table holds. */
class RejectPrinterTest {
  private static final String ANY_REJECTS = "badData: {maxRejectedRatio: 1}";
  private static final String COPIES = "badData: {maxRejectedRatio: 1, keepRecordsIn: copies}";

  @TempDir Path folder;
  private LocalRun run;

  @BeforeEach
  void describe() {
    run = new LocalRun(folder, ANY_REJECTS);
  }

  @Test
  void eachRejectHasItsOwnRecordWhicheverJobRejectedItAndInLateBuildsToo() throws IOException {
    run.upload(
        "a",
        "\uFEFF{'id':1,'action':'x'}\r",
        "\r",
        "{'id':1.5,'action':'y'}\r",
        "text",
        "{'id':2.5}{'id':3}{'id':'é'}");
    run.commit();
    run.upload("b", "[{'id':4},{\n'id':4.5},7]");
    assertThat(run.commit().revision()).isEqualTo(2);

    assertThat(print())
        .containsExactly(
            "a 2 {'id':1.5,'action':'y'}",
            "a 3 text",
            "a 4 {'id':2.5}",
            "a 6 {'id':'é'}",
            "b 2 {'id':4.5}",
            "b 3 7");
  }

  @Test
  void aRawFileThatIsNoLongerAsItWasGivesANoteAndNeverAnotherRecord() throws IOException {
    run.upload("changed", "{'id':1.5,'action':'x'}");
    Path gone = run.upload("gone", "{'id':2.5,'action':'x'}");
    Path renamed = run.upload("renamed", "{'id':3.5,'action':'x'}");
    run.commit();

    run.upload("changed", "{'id':4.5,'action':'x'}"); // Its size and its time stay.
    Files.delete(gone);
    Files.move(renamed, renamed.resolveSibling("other"));

    assertThat(print())
        .containsExactly(
            "changed 1 null: The raw file has changed since it was read.",
            "gone 1 null: The raw file is gone.",
            "renamed 1 {'id':3.5,'action':'x'}");
  }

  @Test
  void theRequestsForRawFilesDoNotGrowWithTheRejects() throws IOException {
    run.upload(
        "a",
        IntStream.range(0, 600)
            .mapToObj(i -> "{'id':%d.5,'action':'%d'}".formatted(i, i % 3))
            .toArray(String[]::new));
    run.upload("clean", "{'id':1}");
    run.commit();
    List<String> calls = new ArrayList<>();
    PipelineStores real = run.stores();
    var watched =
        new PipelineStores(
            Fixtures.intercepted(real.source(), calls::add),
            real.table(),
            real.work(),
            real.staging(),
            real.parallel(),
            real.nonces());

    assertThat(print(watched))
        .containsExactlyElementsOf(
            IntStream.range(0, 600)
                .mapToObj(i -> "a %d {'id':%d.5,'action':'%d'}".formatted(i + 1, i, i % 3))
                .toList());
    assertThat(calls)
        .filteredOn(call -> !call.equals("location"))
        .as("one for the checksum, and one for the records")
        .containsExactly("open", "open");
  }

  @Test
  void theRejectsOfAnExplodeRepeatOnlyAShortRecord() throws IOException {
    run.describe(
        ANY_REJECTS,
        "transform: {explode: {expr: 'array(1, 2)', as: item}, checks: [{name: never, expr: item > 2}]}");
    String large = "{'id':2,'action':'" + "x".repeat(5000) + "'}";
    run.upload("a", "{'id':1}", large);
    run.commit();

    assertThat(print())
        .containsExactly(
            "a 1 {'id':1}",
            "a 1 {'id':1}",
            "a 2 " + large,
            "a 2 null: Another line with this source and recordNumber has the record.");
  }

  @Test
  void copiesOutliveTheRawFilesAndAreMadeForAHeldPeriodToo() throws IOException {
    run.describe("badData: {keepRecordsIn: copies}");
    run.upload("a", "{'id':1,'action':'x'}", "{'id':1.5}", "text");
    assertThat(run.run().holdReason()).isEqualTo(HoldReason.TOO_MANY_REJECTS);
    assertThat(folder.resolve("copies/2021-05-29/1")).isNotEmptyDirectory();

    run.describe(COPIES).commit();
    run.upload("late", "{'id':2.5}");
    assertThat(run.commit().revision()).isEqualTo(2);
    PathUtils.cleanDirectory(folder.resolve("raw"));

    assertThat(print())
        .containsExactlyInAnyOrder("a 2 {'id':1.5}", "a 3 text", "late 1 {'id':2.5}");
  }

  @Test
  void aCommitWaitsForItsCopies() throws IOException {
    Path obstacle = Files.createFile(folder.resolve("copies"));
    run.describe(COPIES).upload("a", "{'id':1,'action':'x'}", "text");

    assertThatThrownBy(run::run)
        .hasMessageContainingAll("badData.keepRecordsIn", "is not a folder");
    assertThat(run.ledger().history().revision()).isEmpty();

    Files.delete(obstacle);
    run.commit();
    PathUtils.cleanDirectory(folder.resolve("raw"));
    assertThat(print()).containsExactly("a 2 text");
  }

  private List<String> print() throws IOException {
    return print(run.stores());
  }

  /** Gives each line as the raw file's name, the record's number, and the record or the note. */
  private List<String> print(PipelineStores stores) throws IOException {
    List<String> lines = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    new RejectPrinter(run.table(), stores, lines::add, warnings::add).print(run.ledger());
    assertThat(warnings).isEmpty();
    List<String> shown = new ArrayList<>();
    for (String line : lines) {
      JsonNode reject = StoredJson.MAPPER.readTree(line);
      shown.add(
          "%s %s %s%s"
              .formatted(
                  Path.of(reject.get("source").asText()).getFileName(),
                  reject.get("recordNumber"),
                  reject.get("record").asText().replace('"', '\''),
                  reject.has("note") ? ": " + reject.get("note").asText() : ""));
    }
    return shown;
  }
}
