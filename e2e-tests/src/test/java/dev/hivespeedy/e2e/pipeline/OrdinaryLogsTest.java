package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodState;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Logs as producers really write them, one kind each day, under the default settings. */
class OrdinaryLogsTest {
  private static final String COLUMNS =
      """
      columns: [{name: id, type: string}, {name: ts, type: timestamp}, {name: d, type: date},
        {name: zoned, type: timestamp, format: "yyyy-MM-dd HH:mm:ss z"},
        {name: event, type: string, from: e}, {name: event_time, type: string, from: E}, {name: os, type: string},
        {name: level, type: string, from: log.level}, {name: ctx, type: "map<string,string>"},
        {name: st, type: "struct<a:int>"}]""";

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"RCFile", "ORC", "Parquet"})
  void eachGivesItsRightRowsOrHoldsItsDay(String format) throws Exception {
    var table = new LocalTable(folder).describe("format: " + format + ", " + COLUMNS);
    uploadThoseThatAreWhole(table);
    uploadThoseWithRejects(table);

    table.run().expect(3);

    assertTheWholeAreCommitted(table);
    assertThat(table.status(7).reason())
        .contains("300 of 2300 records", "expected { to begin a record");
    assertThat(table.status(8).reason()).contains("2 of 3 records", "format: epochSeconds");
    assertThat(table.status(9).reason()).contains("3 of 8 records", "has several meanings");
    assertThat(table.status(10).reason()).contains("1 of 1 records", "looks like an envelope");
    assertThat(table.onDay("rejects", 11).expect(0).out().lines())
        .satisfiesExactly(
            line -> assertThat(line).contains("column id: holds half of a surrogate pair"),
            line -> assertThat(line).contains("column id: invalid UTF-8"));

    table
        .describe("format: " + format + ", " + COLUMNS, "badData: {allowedRejects: 3}")
        .run()
        .expect(3);

    assertThat(table.status(7).state()).isEqualTo(PeriodState.HELD);
    assertThat(table.rows(8)).containsExactly("ts=2021-05-29T13:14:15.123");
    assertThat(table.rows(9))
        .containsExactly(
            "zoned=2021-11-07T08:30",
            "zoned=2021-11-07T09:30",
            "zoned=2021-10-31T01:30",
            "zoned=2021-05-29T17:00",
            "zoned=2021-05-29T19:00");
  }

  private static void uploadThoseThatAreWhole(LocalTable table) throws IOException {
    table.upload(
        1, "case", "{'e':'trade','E':1622294055000,'id':'evt-1','Id':'7','os':'ios','OS':null}");
    table.upload(
        2, "paths", "{'log':{'level':'a'}}\n{'log.level':'b'}\n{'log':'{\\'level\\':\\'c\\'}\\n'}");
    table.upload(3, "nuls", clean(1000) + "\0".repeat(4096) + clean(1000));
    table.upload(4, "hole", "\0".repeat(4096) + clean(2000));
    table.upload(5, "empty", "{'ctx':[]}\n{'id':1,'ts':''}\n{'id':2,'d':''}\n{'id':3,'st':''}");
    table.upload(
        6,
        "times",
        lines(
            "ts",
            "2021-05-29 13:14:15 UTC",
            "2021-05-29 13:14:15.12 UTC",
            "2021-05-29 22:14:15 +0900",
            "2021-05-29 22:14:15.123 +09:00",
            "2021-05-29 13:14:15.123 +0000 UTC",
            "1622294055123"));
  }

  private static void assertTheWholeAreCommitted(LocalTable table) throws IOException {
    assertThat(table.rows(1))
        .containsExactly("id=evt-1 event=trade event_time=1622294055000 os=ios");
    assertThat(table.rows(2)).containsExactly("level=a", "level=b", "level=c");
    assertThat(table.rows(3)).hasSize(2000);
    assertThat(table.rows(4)).hasSize(2000);
    assertThat(table.rows(5)).containsExactly("ctx={}", "id=1", "id=2", "id=3");
    assertThat(table.rows(6))
        .map(row -> row.replace("ts=2021-05-29T13:14:", ""))
        .containsExactly("15", "15.120", "15", "15.123", "15.123", "15.123");
    for (int day = 1; day <= 6; day++) {
      assertThat(table.status(day).rejected()).isZero();
    }
  }

  private static void uploadThoseWithRejects(LocalTable table) throws IOException {
    table.upload(7, "prefixed", clean(2000) + "2021-05-29 13:14:15 INFO {'id':1}\n".repeat(300));
    table.upload(8, "seconds", "{'ts':1622294055123}\n{'ts':1622294055}\n{'ts':1622294055.123}");
    table.upload(
        9,
        "zones",
        lines(
            "zoned",
            "2021-05-29 12:00:00 BST",
            "2021-05-29 12:00:00 IST",
            "2021-05-29 12:00:00 CST",
            "2021-11-07 01:30:00 PDT",
            "2021-11-07 01:30:00 PST",
            "2021-10-31 02:30:00 CET",
            "2021-05-29 12:00:00 EST",
            "2021-05-29 12:00:00 MST"));
    table.upload(10, "envelope", "{'Records':[{'id':1},{'id':2},{'id':3}]}");
    Files.write(
        table.upload(11, "emoji", "{'id':'cut \\ud83d'}\n"),
        "{\"id\":\"café\"}\n".getBytes(ISO_8859_1),
        StandardOpenOption.APPEND);
  }

  @Test
  void whatTheCountsWouldHideIsHeldOrNamed() throws Exception {
    String columns = "columns: [{name: id, type: int}, {name: os, type: string}]";
    var table =
        new LocalTable(folder)
            .describe(columns, "badData: {allowedRejects: 1, damagedFile: Salvage}");
    table.upload(1, "clean", clean(2000));
    Path oversized =
        table.upload(1, "envelope", "{'Records':[" + "{'id':1},".repeat(2_000_000) + "{}]}");
    table.upload(2, "both", clean(2000) + "{'Records':[" + "{'id':1},".repeat(500) + "{}]}");
    table.upload(3, "folder_$folder$", "");
    table.upload(4, "one-bad", clean(5) + "{'id':\n");
    table.upload(5, "cut", "[{'id':1,'os':'a'},{'id':2},{'id");
    table.upload(6, "error", "{'id':1,'os':'a'}\n{'error':1}\n{'error':2}");

    String out = table.run().expect(3).out();

    assertThat(table.status(1).reason())
        .contains("1 of 2001 records", "larger than 16 MiB")
        .containsPattern("count as the \\d{7} records");
    assertThat(table.status(2).reason()).contains("1 of 2001 records", "count as the 501 records");
    assertThat(table.status(3).holdReason()).isEqualTo(HoldReason.EMPTY_PERIOD);
    assertThat(table.status(4).absentColumns()).containsExactly("os");
    assertThat(table.status(5).salvagedFiles()).isEqualTo(1);
    assertThat(table.status(6).reason()).contains("badData.unmatchedRecord");
    assertThat(out)
        .contains("No record had the key of the column os")
        .containsPattern("Salvage read 2 records of \\S+/cut, .*ends inside its top-level array");
    assertThat(table.onDay("rejects", 4).expect(0).out())
        .contains("expected a value\",\"line\":6,\"column\":7");
    assertThat(table.onDay("verify", 5).expect(0).out()).contains("Salvage read 2 records");

    Files.delete(oversized);
    table.upload(4, "late", "{'os':'ios'}");
    table
        .describe(
            columns, "badData: {allowedRejects: 1, damagedFile: Salvage, unmatchedRecord: Keep}")
        .run()
        .expect(3);

    assertThat(table.rows(6)).containsExactly("id=1 os=a", "", "");
    assertThat(table.status(1).state())
        .as("deleting the bad file is a remedy")
        .isEqualTo(PeriodState.COMMITTED);
    assertThat(table.status(4).absentColumns()).isEmpty();
  }

  @Test
  void aRunSaysWhichPeriodsItLeftAloneAndPreflightEndsWithItsWarnings() throws Exception {
    var table =
        new LocalTable(folder)
            .describe(
                "columns: [{name: id, type: int}, {name: os, type: string}]",
                "lateFiles: {horizon: 0s}");
    table.upload(1, "a", clean(1));
    table.upload(2, "a", clean(1));
    assertThat(Speedy.run("preflight", "-f", table.file()).expect(0).out().lines().toList())
        .endsWith(
            "No check failed. Note 1 warning:",
            "  sample: no record has a value for os. If its key has another name or is nested, set the column's from.");
    table.run().expect(0);

    table.upload(1, "late", clean(1));
    Files.writeString(folder.resolve("raw/dt=2021-05-03.json"), "{}");

    assertThat(table.run().expect(0).out())
        .contains("past lateFiles.horizon: 2 periods from 2021-05-01 to 2021-05-02")
        .containsPattern("2021-05-01 lacks 1 raw file .*dt=2021-05-01/late")
        .containsPattern(
            "no raw file under .* periods from 2021-05-03 to .*has the time in its name")
        .doesNotContain("2021-05-02 lacks", "Nothing to do");
  }

  private static String clean(int records) {
    return IntStream.range(0, records)
        .mapToObj(id -> "{'id':" + id + "}\n")
        .collect(Collectors.joining());
  }

  private static String lines(String key, String... values) {
    return Stream.of(values)
        .map(value -> "{'" + key + "':'" + value + "'}\n")
        .collect(Collectors.joining());
  }
}
