package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.e2e.servers.Browser;
import dev.hivespeedy.e2e.servers.Project;
import dev.hivespeedy.e2e.servers.Server;
import dev.hivespeedy.ledger.model.StoredJson;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a person sees of one pipeline with hostile data: its page, its status and its log. */
class OnCallTest {
  private static final String SECRET = "4111-1111";
  private static final String BAD_FILE = "<img src=x onerror=alert(1)>\n\".json.gz";

  /** Each as it is in a record, and as its folder is shown. */
  private static final Map<String, String> VALUES =
      Map.of(
          "<script>alert(1)</script>",
          "<script>alert(1)<%2Fscript>",
          "<img src onerror>",
          "<img src onerror>",
          "<b>&amp;&lt;<!--",
          "<b>&amp;&lt;<!--",
          "\"'><svg onload=alert(1)>",
          "%22%27><svg onload%3Dalert(1)>",
          "{{table}}",
          "%7B%7Btable}}",
          "クリック  😀",
          "クリック  😀",
          "w".repeat(200),
          "w".repeat(200));

  @TempDir Path folder;

  @Test
  void textFromDataStaysTextAndNoRecordShows() throws Exception {
    Site site = hostileSite();
    String address = "127.0.0.1:" + Server.freePort();
    try (var browser = new Browser(folder.resolve("profile"));
        Speedy speedy =
            Speedy.startWith(
                Map.of("SPEEDY_LOG_FORMAT", "json"),
                "run",
                "-f",
                site.file(),
                "--listen",
                address)) {
      await()
          .atMost(Duration.ofMinutes(2))
          .pollInterval(Duration.ofSeconds(1))
          .ignoreExceptions()
          .untilAsserted(
              () -> {
                browser.open("http://" + address + "/");
                assertThat(browser.texts(".Committed, .Held")).containsExactly("Committed", "Held");
              });
      browser.photograph(Project.output().resolve("page.png"));

      checkPage(browser, site);
      checkLog(speedy.log(), site);
    }
    checkStatus(Speedy.run("status", "-f", site.file()).expect(3).out(), site);
  }

  /** Yesterday commits, with two rejects. The day before is Held over a file with a bad name. */
  private Site hostileSite() throws IOException {
    Input columns = Input.appLogs(1, 10, 1);
    var site = new Site(Site.Kind.LOCAL, folder, columns);
    site.set("startFrom", "'" + site.dayBefore().day() + "'")
        .set("table.columns", "[{name: id, type: int}]")
        .set("badData.maxRejectedRatio", "0.5");
    List<String> lines = new ArrayList<>();
    for (String value : VALUES.keySet()) {
      lines.add(StoredJson.MAPPER.writeValueAsString(Map.of("id", 1, "action", value)));
    }
    lines.add("{\"id\": \"%s\", \"action\": \"{{table}}\"}".formatted(SECRET));
    lines.add("{\"card\": " + SECRET);
    byte[] whole = Input.gzip(lines);
    site.upload(site.folder() + "app.json.gz", whole);
    site.upload(site.dayBefore().folder() + BAD_FILE, Arrays.copyOf(whole, whole.length - 9));
    return site;
  }

  private static void checkPage(Browser browser, Site site) {
    assertThat(browser.texts("#partitions tbody .data"))
        .containsExactlyInAnyOrderElementsOf(
            VALUES.values().stream().map(shown -> "action=" + shown + "/").toList());
    assertThat(browser.texts("#rejects tbody tr")).hasSize(2).contains("column id: not a number 1");
    assertThat(browser.texts("#periods .data"))
        .singleElement()
        .asString()
        .contains("DamagedFile", "<img src=x onerror=alert(1)>");
    assertThat(browser.all("script, img, b, form, input, [onerror], [onload]")).isEmpty();
    assertThat(browser.all("#chart rect.BACKFILL"))
        .singleElement()
        .matches(bar -> bar.isDisplayed());
    assertThat(browser.all("#chart line.objective")).hasSize(1);
    assertThat(browser.evaluate("document.documentElement.scrollWidth <= innerWidth"))
        .isEqualTo(true);
    assertThat(browser.source()).doesNotContain(SECRET);

    browser.follow(site.dayBefore().day().toString());
    assertThat(browser.texts("#detail h2"))
        .allMatch(text -> text.startsWith(site.dayBefore().day() + ": "));
    assertThat(browser.source()).doesNotContain(SECRET);
  }

  private static void checkLog(String log, Site site) throws IOException {
    List<JsonNode> events = new ArrayList<>();
    for (String line : log.lines().toList()) {
      events.add(StoredJson.MAPPER.readTree(line));
    }
    assertThat(events)
        .allMatch(event -> event.path("table").asText().equals("default/events"))
        .extracting(event -> event.path("period").asText() + " " + event.path("message").asText())
        .anyMatch(event -> event.startsWith(site.day() + " Committed"))
        .filteredOn(event -> event.contains(" is Held: "))
        .singleElement()
        .asString()
        .startsWith(site.dayBefore().day().toString())
        .contains(BAD_FILE);
  }

  private static void checkStatus(String out, Site site) {
    assertThat(out.lines().map(line -> line.replaceAll(" +", " ")))
        .satisfiesExactly(
            line ->
                assertThat(line)
                    .isEqualTo("PERIOD STATE REVISION RAW FILES ROWS REJECTED LATENCY WAITING FOR"),
            line -> assertThat(line).matches(site.dayBefore().day() + " Held - 1 .* - a person"),
            line -> assertThat(line).startsWith(" DamagedFile: "),
            line -> assertThat(line).matches(site.day() + " Committed 1 1 7 2 [0-9hms]+"),
            line -> assertThat(line).contains("not begun"));
  }
}
