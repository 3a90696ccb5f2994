package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.hivespeedy.e2e.servers.Server;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.io.InputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CommandLineTest {
  private static final ObjectMapper JSON = new ObjectMapper();

  @TempDir Path folder;

  @Test
  void theDemoMakesATableAndReadsItBack() throws Exception {
    Speedy.Result demo = Speedy.run("demo", "--dir", folder.resolve("my demo")).expect(0);

    assertThat(demo.out())
        .contains("Hive reads 240,000 rows in 300 files", "2 were rejected")
        .contains("app_version NOT LIKE", "\"filtered\":500,")
        .containsPattern("\"engagement\":\"(long|short)\"");
    assertThat(demo.err()).doesNotContain("WARN", "flink");
  }

  @Test
  void rejectsAreKeptWithTheirFileAndReasonAndHoldThePeriodAboveTheLimit() throws Exception {
    Input input = Input.appLogs(1, 98, 3);
    var site = new Site(Site.Kind.LOCAL, folder, input);
    site.upload("app", input);
    String unfit = "{\"action\":\"only_rejects\",\"user_id\":7.5}";
    site.upload(site.folder() + "bad.json", ("{\"cut\":\n" + unfit + "\n").getBytes(UTF_8));

    assertThat(site.runOnce().expect(3).out()).contains("2 of 100 records", "maxRejectedRatio");
    JsonNode held =
        JSON.readTree(Speedy.run("status", "-f", site.file(), "-o", "json").expect(3).out());
    assertThat(held.at("/periods/0/state").asText()).isEqualTo("Held");
    assertThat(held.at("/periods/0/reason").asText()).contains("speedy rejects");
    String whileHeld = site.onPeriod("rejects").expect(0).out();

    site.set("badData.maxRejectedRatio", "0.02").runOnce().expect(0);

    assertThat(site.success().orElseThrow().toString())
        .contains("\"records\":100,\"expanded\":0,\"rows\":98,\"rejected\":2,")
        .contains("\"filtered\":0,\"duplicates\":0,\"partitions\":3");
    new Rows(input).assertIn(site, Rows.WHOLE);
    assertThat(site.onPeriod("rejects").expect(0).out()).isEqualTo(whileHeld);
    List<JsonNode> rejects = new ArrayList<>();
    JSON.readerFor(JsonNode.class).<JsonNode>readValues(whileHeld).forEachRemaining(rejects::add);
    assertThat(rejects)
        .allMatch(reject -> reject.get("source").asText().endsWith(site.folder() + "bad.json"))
        .anyMatch(reject -> reject.get("reason").asText().contains("user_id"))
        .extracting(reject -> reject.get("record").asText())
        .containsExactlyInAnyOrder("{\"cut\":", unfit);
  }

  @Test
  void verifyNamesEveryDifference() throws Exception {
    Input input = Input.appLogs(1, 100, 4);
    var site = new Site(Site.Kind.LOCAL, folder, input);
    site.upload("app", input);
    assertThat(site.onPeriod("verify").expect(3).out()).contains("is not committed");
    site.runOnce().expect(0);

    Store table = site.storage().table();
    List<String> keys = site.tableFiles().stream().map(StoredFile::key).toList();
    byte[] bytes = table.get(keys.get(0)).orElseThrow();
    bytes[bytes.length - 9] ^= 1;
    table.put(keys.get(0), ByteBuffer.wrap(bytes));
    table.put(keys.get(1), ByteBuffer.wrap(bytes, 0, 100));
    table.delete(List.of(keys.get(2)));
    table.put(keys.get(3) + "_copy_1", ByteBuffer.wrap(bytes));
    site.upload("late", input);

    assertThat(site.onPeriod("verify").expect(3).out())
        .contains(
            keys.get(0) + " has changed",
            keys.get(1) + " has 100 bytes",
            keys.get(2) + " is missing",
            keys.get(3) + "_copy_1 is not in the ledger",
            "late 0.json.gz is not in the table",
            "5 differences");
  }

  @Test
  void anInvalidTableGetsEveryProblemAtOnce() throws Exception {
    var site = new Site(Site.Kind.LOCAL, folder, Input.appLogs(0, 0, 1));
    Path before = Files.copy(site.file(), site.file().resolveSibling("before.yaml"));
    Speedy.run("validate", "-f", site.file()).expect(0);

    site.set("table.serde", "Columnar");
    assertThat(Speedy.run("validate", "-f", site.file(), "--previous", before).expect(2).err())
        .contains("spec.table.serde");

    site.set("lateFiles.wait", "soon").set("table.compresion", "Gzip");
    site.set("table.columns", "[{name: id, type: 'map<string>'}]");
    for (String command : List.of("validate", "run")) {
      assertThat(Speedy.run(command, "-f", site.file()).expect(2).err())
          .contains("spec.lateFiles.wait", "spec.table.compresion", "spec.table.columns[0].type");
    }
  }

  @Test
  void wrongUsageExitsWithTwo() throws Exception {
    var site = new Site(Site.Kind.LOCAL, folder, Input.appLogs(0, 0, 1));

    assertThat(Speedy.run().expect(2).err()).contains("demo");
    assertThat(Speedy.startWith(Map.of("SPEEDY_LOG_FORMAT", "xml"), "demo").end().expect(2).err())
        .contains("text or json");
    assertThat(Speedy.run("status", "-f", "nowhere.yaml").expect(2).err()).contains("nowhere.yaml");
    assertThat(Speedy.run("verify", "-f", site.file(), "--period", "May").expect(2).err())
        .contains("2021-05-29");
  }

  @Test
  void aStateFolderThatCannotBeMadeGetsOneMessage() throws Exception {
    var site = new Site(Site.Kind.LOCAL, folder, Input.appLogs(0, 0, 1));
    site.set("flink.stateLocation", "table.yaml/state");

    assertThat(site.runOnce().expect(1).err().lines())
        .singleElement()
        .asString()
        .contains("flink.stateLocation");
  }

  @Test
  void theWatcherServesItsRoutes() throws Exception {
    Input input = Input.appLogs(1, 10, 2);
    var site = new Site(Site.Kind.LOCAL, folder, input);
    site.upload("app", input);
    String address = "127.0.0.1:" + Server.freePort();

    try (Speedy speedy = Speedy.start("run", "-f", site.file(), "--listen", address)) {
      await()
          .atMost(Duration.ofMinutes(2))
          .ignoreExceptions()
          .until(
              () -> get(address, "/status"),
              body ->
                  body.contains(
                      "\"Committed\",\"revision\":1,\"records\":10,\"expanded\":0,\"rows\":10"));
      assertThat(get(address, "/metrics"))
          .contains(
              "speedy_commits_total{namespace=\"default\",outcome=\"succeeded\",table=\"events\"} 1");

      assertThat(Speedy.run("watch", "-f", site.file(), "--listen", address).expect(1).err())
          .startsWith("Cannot listen on " + address);
      assertThat(get(address, "/healthz")).isEqualTo("ok\n");
      assertThat(speedy.log()).contains("INFO  [default/events] Committed " + site.day());
    }
  }

  private static String get(String address, String path) throws Exception {
    try (InputStream in = URI.create("http://" + address + path).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }
}
