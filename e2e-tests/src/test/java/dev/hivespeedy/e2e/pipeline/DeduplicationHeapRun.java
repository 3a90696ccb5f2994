package dev.hivespeedy.e2e.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.github.luben.zstd.Zstd;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.format.Formats;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Column;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Many keys in one partition, in a heap of 2 GiB, with and without de-duplication. It runs only
 * when named: see docs/testing.md.
 */
class DeduplicationHeapRun {
  private static final int KEYS = Integer.getInteger("speedy.rows", 50_000_000);
  private static final int KEYS_PER_FILE = 100_000;
  private static final int KEYS_PER_REPEAT = 10;
  private static final int LATE_KEYS = 1000;
  private static final Input TABLE =
      new Input(
          List.of(),
          List.of(
              new Column("n", "int", List.of("n"), null),
              new Column("id", "string", List.of("id"), null)),
          "action");

  private final Random random = new Random(1);
  @TempDir Path folder;
  private Site site;
  private int keys;
  private long records;

  @ParameterizedTest(name = "deduplicate: {0}")
  @ValueSource(booleans = {true, false})
  void everyKeyIsStoredAndEveryRepeatIsCounted(boolean deduplicate) throws Exception {
    site =
        new Site(Site.Kind.LOCAL, folder, TABLE)
            .set("table.format", "Parquet")
            .set("source.sweepInterval", "10s")
            .set("flink.checkpointInterval", "5s")
            .set("lateFiles", "{wait: 3d, batchInterval: 10s}")
            .set("transform", deduplicate ? "{deduplicate: {key: [id]}}" : "{}");
    while (KEYS - keys > KEYS_PER_FILE) {
      upload(KEYS_PER_FILE);
    }

    try (Speedy speedy =
        Speedy.asShipped(folder, "-Xmx2g -XX:+ExitOnOutOfMemoryError", "run", "-f", site.file())) {
      PeriodLedger ledger = site.ledger();
      awaitIn(speedy, () -> recordsRead(ledger) == records);
      awaitIn(speedy, () -> hasConvertedAllStagedFiles(ledger));
      Instant waitEnd = endTheWaitSoon();
      upload(KEYS - keys);
      awaitIn(speedy, () -> site.success().isPresent());
      Instant written = Files.getLastModifiedTime(inTable(site.folder() + "_SUCCESS")).toInstant();
      System.out.printf(
          "deduplicate: %b, records: %,d, files: %d, from the wait's end to _SUCCESS: %.1f s, CPU: %d s%n",
          deduplicate,
          records,
          site.tableFiles().size(),
          Duration.between(waitEnd, written).toMillis() / 1000.0,
          speedy.cpu().toSeconds());

      upload(LATE_KEYS);
      awaitIn(
          speedy, () -> site.success().filter(it -> it.get("revision").asInt() == 2).isPresent());
      assertThat(speedy.log()).doesNotContain("OutOfMemoryError");
    }

    long rows = deduplicate ? keys : records;
    PeriodStatus status = site.status();
    assertThat(List.of(status.rows(), status.duplicates(), status.rejected()))
        .containsExactly(rows, records - rows, 0L);
    assertThatTableHasEveryKeyIn(rows);
  }

  /** Uploads a file of new keys. After every tenth comes a repeat of any key so far. */
  private void upload(int newKeys) {
    var lines = new StringBuilder();
    for (int i = 0; i < newKeys; i++) {
      appendRecord(keys++, lines);
      if (keys % KEYS_PER_REPEAT == 0) {
        appendRecord(random.nextInt(keys), lines);
      }
    }
    site.upload(site.folder() + keys + ".zst", Zstd.compress(lines.toString().getBytes(UTF_8), 1));
  }

  private void appendRecord(int key, StringBuilder lines) {
    var id = new UUID(key * 0x9E3779B97F4A7C15L, key * 0xC2B2AE3D27D4EB4FL);
    lines.append("{\"action\":\"a\",\"n\":" + key + ",\"id\":\"" + id + "\"}\n");
    records++;
  }

  private static long recordsRead(PeriodLedger ledger) {
    ledger.refresh();
    return ledger.live().map(live -> live.log().counts().records()).orElse(0L);
  }

  private static boolean hasConvertedAllStagedFiles(PeriodLedger ledger) {
    ledger.refresh();
    return ledger
        .live()
        .filter(live -> live.log().staged().stream().allMatch(live.work()::isConverted))
        .isPresent();
  }

  private Instant endTheWaitSoon() throws IOException {
    Instant waitEnd = Instant.now().plusSeconds(15).truncatedTo(ChronoUnit.SECONDS);
    Instant periodEnd = site.table().partitioning().calendar().end(site.period());
    site.set("lateFiles.wait", Duration.between(periodEnd, waitEnd).toSeconds() + "s");
    return waitEnd;
  }

  private static void awaitIn(Speedy speedy, Callable<Boolean> condition) throws Exception {
    await()
        .atMost(Duration.ofMinutes(30))
        .pollInterval(Duration.ofMillis(500))
        .until(() -> !speedy.isAlive() || condition.call());
    assertThat(speedy.isAlive()).as("The pipeline runs. Its log:%n%s", speedy.log()).isTrue();
  }

  private Path inTable(String key) {
    return Path.of(site.storage().table().location().describe(key));
  }

  private void assertThatTableHasEveryKeyIn(long rows) throws IOException {
    var format = Formats.forReading(site.table().encoding().withListedColumns().orElseThrow());
    var seen = new BitSet(keys);
    var read = new AtomicLong();
    for (StoredFile file : site.tableFiles()) {
      format.read(
          inTable(file.key()),
          Long.MAX_VALUE,
          cells -> {
            seen.set(((Number) cells.get(0)).intValue());
            read.incrementAndGet();
          });
    }
    assertThat(read).hasValue(rows);
    assertThat(seen.cardinality()).isEqualTo(keys);
  }
}
