package dev.hivespeedy.e2e.benchmark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.e2e.engines.Metastore;
import dev.hivespeedy.e2e.engines.SqlEngine;
import dev.hivespeedy.e2e.pipeline.Input;
import dev.hivespeedy.e2e.pipeline.Site;
import dev.hivespeedy.e2e.pipeline.Speedy;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.ProxyAction;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.pipeline.PipelineStores;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** From the end of the wait to {@code _SUCCESS}, with a raw file that comes two seconds before. */
@Command(name = "latency", description = "From the end of the wait to _SUCCESS.")
final class Latency extends Scenario {
  private static final int ROUNDS = 3;
  private static final int FILES = 4;
  private static final int ROWS_PER_FILE = 50_000;

  enum Setting {
    LOCAL("Local folders", Site.Kind.LOCAL),
    MINIO("MinIO", Site.Kind.MINIO),
    SLOW("MinIO with 50 ms more, and a metastore", Site.Kind.MINIO);

    final String label;
    final Site.Kind kind;

    Setting(String label, Site.Kind kind) {
      this.label = label;
      this.kind = kind;
    }
  }

  /** A period, and how often it has each raw file. */
  private record Day(Site site, int times) {
    long rows() {
      return (long) times * FILES * ROWS_PER_FILE;
    }
  }

  @Option(names = "--on", split = ",", description = "Where the table is.")
  private List<Setting> settings = List.of(Setting.values());

  private final Log log = Logs.ACTIONS.log();

  @Override
  void run(Path folder) throws Exception {
    List<byte[]> files =
        IntStream.range(0, FILES).mapToObj(i -> log.gzip(i, ROWS_PER_FILE)).toList();
    heading("Wait's end to _SUCCESS", "200,000 rows, s", "2 million rows, s", "Ratio");
    for (Setting setting : settings) {
      Site site = log.schema().site(setting.kind, folder.resolve(setting.name()));
      List<Day> days = new ArrayList<>();
      for (int i = 0; i < 2 * ROUNDS; i++) {
        site = i == 0 ? site : site.dayBefore();
        days.add(0, new Day(site, i % 2 == 0 ? 10 : 1));
        for (int copy = 0; copy < days.get(0).times(); copy++) {
          site.upload("app" + copy, new Input(files, List.of(), ""));
        }
      }
      measure(setting, days, files.get(0), folder.resolve(setting.name()));
    }
  }

  /** All periods have ended and wait. An edit of the wait then ends it for one after the other. */
  private void measure(Setting setting, List<Day> days, byte[] lastFile, Path logs)
      throws Exception {
    Site oldest = days.get(0).site();
    oldest.set("startFrom", "'" + oldest.day() + "'").set("lateFiles.wait", "30d");
    oldest.set("lateFiles.horizon", "60d");
    PipelineStores direct = oldest.storage();
    try (var proxy = new Proxy(Minio.shared().endpoint())) {
      if (setting == Setting.SLOW) {
        proxy.rule(request -> new ProxyAction.Stall(Duration.ofMillis(50)));
        oldest.set("s3.endpoint", "'" + proxy.endpoint() + "'");
        oldest.set(
            "table.catalog.hiveMetastore",
            "{uri: '%s', database: default, table: %s}"
                .formatted(Metastore.shared().uri(), SqlEngine.newName()));
      }
      try (Speedy speedy = Speedy.asShipped(logs, "-Xmx2g", "run", "-f", oldest.file())) {
        days.forEach(day -> awaitConverted(direct, day));
        var small = new Rounds();
        var large = new Rounds();
        for (Day day : days) {
          (day.times() == 1 ? small : large).add(endWait(speedy, direct, day, lastFile));
        }
        row(
            "%s | %s | %s | %.2f",
            setting.label, small.show(1), large.show(1), large.median() / small.median());
      }
    }
  }

  /** As it would be in a wait of the default 15 minutes. */
  private static void awaitConverted(PipelineStores storage, Day day) {
    PeriodLedger ledger = storage.ledger().period(day.site().period());
    await()
        .pollInterval(Duration.ofSeconds(1))
        .until(
            () -> {
              ledger.refresh();
              return ledger.live().filter(live -> live.work().rows() == day.rows()).isPresent();
            });
  }

  private static double endWait(Speedy speedy, PipelineStores storage, Day day, byte[] lastFile)
      throws IOException {
    Instant end = Instant.now().truncatedTo(ChronoUnit.SECONDS).plusSeconds(8);
    Runs.endWaitAt(day.site(), end);
    await().until(() -> Instant.now().isAfter(end.minusSeconds(2)));
    storage.source().put(day.site().folder() + "last.json.gz", ByteBuffer.wrap(lastFile));
    JsonNode success = Runs.awaitSuccess(speedy, storage.table(), day.site().folder());
    double latency = seconds(Duration.between(end, Instant.now()));
    assertThat(success.get("rows").asLong()).isEqualTo(day.rows() + ROWS_PER_FILE);
    tell("%,d rows: %.1f s", day.rows(), latency);
    return latency;
  }
}
