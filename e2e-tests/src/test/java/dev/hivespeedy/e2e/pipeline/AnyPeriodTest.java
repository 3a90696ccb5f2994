package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A day of wiki edits, by the time in each record and by the hour. */
class AnyPeriodTest {
  private static final ZoneId LOS_ANGELES = ZoneId.of("America/Los_Angeles");
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @Test
  void editsGoToTheDayOnWhichTheyHappenedInLosAngeles() throws Exception {
    Input input = Edits.load();
    Site site =
        new Site(Site.Kind.LOCAL, folder, input)
            .set("startFrom", "'2016-06-26'")
            .set("table.format", "Parquet")
            .set(
                "table.partitioning",
                "{timeZone: America/Los_Angeles, eventTime: {from: timestamp}}");
    site.upload("dt=2016-06-27/0", input.files().get(0));
    List<String> misfits =
        List.of(
            "{}",
            "{\"timestamp\":\"2016-06-26T06:59:59Z\"}",
            "{\"timestamp\":\"2016-06-28T08:00:00Z\"}",
            "{\"timestamp\":true}");
    site.upload("dt=2016-06-27/misfits", Input.gzip(misfits));
    assertThat(
            Speedy.run(
                    "preflight", "-f", site.file(), "--period", "2016-06-27", "--records", "100000")
                .out())
        .contains("eventTime: older than maxLag allows", "set startFrom to 2016-06-25");
    // The other files come only now, because preflight samples at most 20.
    for (int i = 1; i < input.files().size(); i++) {
      site.upload("dt=2016-06-27/" + i, input.files().get(i));
    }

    assertThat(site.runOnce().expect(0).err()).contains("Records of the periods before 2016-06-26");

    Map<String, List<String>> days =
        byTime(input, time -> LocalDate.ofInstant(time, LOS_ANGELES).toString());
    assertThat(days).containsOnlyKeys("2016-06-26", "2016-06-27");
    if (Edits.areReal()) {
      assertThat(days.get("2016-06-26")).hasSize(6472);
    }
    for (String day : days.keySet()) {
      assertThat(on(site, "cat", day).lines())
          .hasSameSizeAs(days.get(day))
          .allMatch(row -> row.contains("\"timestamp\":\"" + day));
      on(site, "verify", day);
    }
    assertThat(on(site, "rejects", "2016-06-27").lines())
        .hasSize(4)
        .allMatch(reject -> reject.contains("eventTime: "));
    assertThat(success(site, "dt=2016-06-26/").get("rejected").asInt()).isZero();

    site.upload(
        "dt=2016-06-27/late", Input.gzip(List.of("{\"timestamp\":\"2016-06-27T20:00:00Z\"}")));
    site.runOnce().expect(0);

    assertThat(success(site, "dt=2016-06-27/").get("revision").asInt()).isEqualTo(2);
    assertThat(success(site, "dt=2016-06-26/").get("revision").asInt())
        .as("the revision of a day that got no row")
        .isEqualTo(1);
    on(site, "verify", "2016-06-26");
  }

  /** Firehose files an object under its oldest record, here one every ten seconds from 13:57. */
  @Test
  void aFileThatStraddlesTwoHoursGivesEachItsRows() throws Exception {
    Site site =
        new Site(Site.Kind.LOCAL, folder, Edits.load())
            .set("source.location", "'raw/{yyyy/MM/dd/HH}/'")
            .set("startFrom", "'2021-05-29T13'")
            .set("table.format", "Parquet")
            .set("table.columns", "[{name: id, type: int}, {name: ts, type: timestamp}]")
            .set("table.partitioning", "{period: Hour, eventTime: {from: ts}}");
    Instant start = Instant.parse("2021-05-29T13:57:00Z");
    List<String> records =
        IntStream.range(0, 60)
            .mapToObj(id -> "{\"id\":%d,\"ts\":\"%s\"}".formatted(id, start.plusSeconds(10L * id)))
            .toList();
    site.upload("2021/05/29/13/stream-13-57-00", Input.gzip(records.subList(0, 30)));
    site.upload("2021/05/29/14/stream-14-02-00", Input.gzip(records.subList(30, 60)));

    site.runOnce().expect(0);

    for (var hour : Map.of("13", 18, "14", 42).entrySet()) {
      JsonNode success = success(site, "dt=2021-05-29/hour=" + hour.getKey() + "/");
      assertThat(success.get("rows").asInt()).isEqualTo(hour.getValue());
      assertThat(success.get("rejected").asInt()).isZero();
      assertThat(on(site, "cat", "2021-05-29T" + hour.getKey()).lines())
          .hasSize(hour.getValue())
          .allMatch(row -> row.matches(".*2021-05-29." + hour.getKey() + ":.*"));
      on(site, "verify", "2021-05-29T" + hour.getKey());
    }
  }

  @Test
  void hourlyFoldersMakeAnHourlyTableWithAMarkerForTheDay() throws Exception {
    Input input = Edits.load();
    Site site =
        new Site(Site.Kind.LOCAL, folder, input)
            .set("source.location", "'raw/dt={yyyy-MM-dd}/hour={HH}/'")
            .set("startFrom", "'2016-06-27T00'")
            .set("badData.emptyPeriod", "Commit")
            .set("table.format", "ORC")
            .set(
                "table.partitioning",
                "{period: Hour, dynamic: [{name: robot, from: isRobot, type: boolean}, {name: minor, from: isMinor, type: boolean}]}");
    Map<String, List<String>> hours = byTime(input, time -> time.toString().substring(11, 13));
    // The real edits end before the day does.
    hours.putIfAbsent("23", List.of());
    for (String hour : hours.keySet()) {
      site.upload("dt=2016-06-27/hour=" + hour + "/edits", Input.gzip(hours.get(hour)));
    }

    site.runOnce().expect(0);

    for (String hour : hours.keySet()) {
      assertThat(success(site, "dt=2016-06-27/hour=" + hour + "/").get("rows").asInt())
          .isEqualTo(hours.get(hour).size());
    }
    assertThat(success(site, "dt=2016-06-27/").get("hours").asInt()).isEqualTo(24);
    assertThat(on(site, "cat", "2016-06-27T07").lines())
        .hasSameSizeAs(hours.get("07"))
        .allMatch(row -> row.contains("\"hour\":\"07\",\"robot\":"));
    on(site, "verify", "2016-06-27T07");
    Path copy = folder.resolve("copy");
    FileUtils.copyDirectory(site.file().resolveSibling("table").toFile(), copy.toFile());
    Speedy.run("diff", "-f", site.file(), "--period", "2016-06-27T07", "--against", copy).expect(0);
  }

  private static Map<String, List<String>> byTime(Input input, Function<Instant, String> period)
      throws IOException {
    Map<String, List<String>> lines = new TreeMap<>();
    for (String line :
        input.files().stream().flatMap(file -> Input.lines(file).stream()).toList()) {
      lines
          .computeIfAbsent(
              period.apply(Instant.parse(JSON.readTree(line).get("timestamp").asText())),
              unused -> new ArrayList<>())
          .add(line);
    }
    return lines;
  }

  private static String on(Site site, String command, String period) throws Exception {
    return site.onPeriod(command, period).expect(0).out();
  }

  private static JsonNode success(Site site, String periodFolder) throws IOException {
    return site.success(periodFolder).orElseThrow();
  }
}
