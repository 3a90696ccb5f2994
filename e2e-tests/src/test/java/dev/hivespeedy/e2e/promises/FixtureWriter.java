package dev.hivespeedy.e2e.promises;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.api.HiveSpeedyTable;
import dev.hivespeedy.cli.run.LocalPipeline;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Project;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.ProxyAction;
import dev.hivespeedy.ingest.plan.RunMode;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.table.Period;
import io.fabric8.kubernetes.client.utils.KubernetesSerialization;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.commons.io.FileUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has today's product write a release's tables and resources. See e2e-tests/write-release. */
class FixtureWriter {
  private final Release release = Release.beingWritten().orElseThrow();

  /** Recent, since only {@code lateFiles.wait} can keep a period open. */
  private final LocalDate day = LocalDate.now(ZoneOffset.UTC).minusDays(3);

  @TempDir Path work;

  @Test
  void resources() throws IOException {
    var kubernetes = new KubernetesSerialization();
    for (Path source :
        Release.children(Project.root().resolve("e2e-tests/src/test/resources/every-field"))) {
      HiveSpeedyTable table = kubernetes.unmarshal(Files.readString(source), HiveSpeedyTable.class);
      FileUtils.write(
          release.resource(source.getFileName().toString()).toFile(),
          kubernetes.asYaml(table),
          UTF_8);
    }
  }

  /** Its first period has been Held, has set a file aside, taken it late, and been rebuilt. */
  @Test
  void rcFile() throws Exception {
    TableOnMinio table = newTable("rcfile", "RCFile");
    var logs = new RawLogs(table.bucket());
    String rebuild = "[{name: %s, from: '%s', to: '%2$s'}]";

    logs.addLarge(table.first());
    // The empty day before it is begun, and then dropped and abandoned.
    table.set("rebuilds", rebuild.formatted("backfill", day.minusDays(1)));
    runOnce(table.set("badData.maxRejectedRatio", "0"));
    runOnce(table.set("badData.maxRejectedRatio", "0.5").set("rebuilds", "[]"));
    logs.addSmall(table.first());
    runOnce(table.set("lateFiles.policy", "Hold"));
    runOnce(table.set("lateFiles.policy", "Append"));
    runOnce(table.set("rebuilds", rebuild.formatted("again", day)));
    halfBuildAndStore("rcfile", table, logs);
  }

  @Test
  void orcByTheHour() throws Exception {
    write(
        "orc-hourly",
        newTable("orc-hourly", "ORC")
            .set("source.location", "'s3://orc-hourly/raw/dt={yyyy-MM-dd}/hour={HH}/'")
            .set("table.partitioning.period", "Hour")
            .set("startFrom", "'" + day + "T23'"));
  }

  /** The second period's files also half build a late build of the first. */
  @Test
  void parquetByEventTime() throws Exception {
    write(
        "parquet-event-time",
        newTable("parquet-event-time", "Parquet")
            .set("table.partitioning.eventTime", "{from: ts}"));
  }

  @Test
  void iceberg() throws Exception {
    write("iceberg", newTable("iceberg", "Iceberg").set("table.compression", "Zstd"));
  }

  /** The horizon is so long that later releases still sweep the committed period. */
  private TableOnMinio newTable(String name, String format) throws IOException {
    String yaml =
        """
        apiVersion: hivespeedy.dev/v1alpha1
        kind: HiveSpeedyTable
        metadata: {name: %1$s}
        spec:
          source: {location: "s3://%1$s/raw/dt={yyyy-MM-dd}/", sweepInterval: 200ms}
          table:
            location: s3://%1$s/table
            format: %2$s
            targetFileSize: 1Ki
            partitioning: {dynamic: [{name: action}]}
          startFrom: "%3$s"
          lateFiles: {wait: 0s, horizon: 3650d}
          badData: {maxRejectedRatio: 0.5}
          staging: {rollSize: 2Ki}
        """;
    return new TableOnMinio(yaml.formatted(name, format, day), work)
        .set("table.columns", RawLogs.COLUMNS);
  }

  private void write(String name, TableOnMinio table) throws Exception {
    var logs = new RawLogs(table.bucket());
    logs.addLarge(table.first());
    runOnce(table);
    halfBuildAndStore(name, table, logs);
  }

  private static void runOnce(TableOnMinio table) throws Exception {
    LocalPipeline.run(table.resource(), RunMode.ONCE, null);
  }

  /** Leaves raw files of the second period at each step from unread to prepared. */
  private void halfBuildAndStore(String name, TableOnMinio table, RawLogs logs) throws Exception {
    StoredTable stored = release.table(name);
    Period period = table.second();
    table.set("lateFiles.wait", "30d").set("flink.checkpointInterval", "3650d");
    try (var flink = new Flink(work.resolve("checkpoints"));
        var proxy = new Proxy(Minio.shared().endpoint())) {
      table.reachAt(proxy.endpoint());
      IntStream.range(0, 3).forEach(unused -> logs.addLarge(period));
      try (var ingest = flink.start(Flink.Job.INGEST, table.resource())) {
        try (var convert = flink.start(Flink.Job.CONVERT, table.resource())) {
          checkpointUntil(ingest, table, build -> !build.work().preparedFiles().isEmpty());
          convert.savepoint(stored.savepoint(Flink.Job.CONVERT));
        }
        logs.addLarge(period);
        checkpointUntil(ingest, table, build -> build.log().receipts().size() == 4);

        // The savepoint comes when some of these are read, but not logged, and others still wait.
        var reads = new AtomicInteger();
        proxy.rule(request -> request.is("GET", "/raw/") ? slowly(reads) : new ProxyAction.Pass());
        IntStream.range(0, 12).forEach(unused -> logs.addSmall(period));
        await().atMost(Duration.ofMinutes(1)).until(() -> reads.get() > 2);
        ingest.savepoint(stored.savepoint(Flink.Job.INGEST));
      }
    }
    table.bucket().download(stored.bucket());
    table.set("flink.checkpointInterval", "1s").saveAs(stored.resource());

    assertThat(Flink.filledStatesIn(stored.savepoint(Flink.Job.INGEST)))
        .containsExactlyInAnyOrder("intakes", "work", "partitions", "recordings");
    for (Path file : Bucket.filesBelow(stored.folder())) {
      assertThat(Files.readString(file, ISO_8859_1))
          .as("%s, which must open on any machine and outlast any class of ours", file)
          .doesNotContain(
              work.toString(), release.folder().toString(), "127.0.0.1", "dev.hivespeedy");
    }
  }

  private static ProxyAction slowly(AtomicInteger reads) {
    reads.incrementAndGet();
    return new ProxyAction.Stall(Duration.ofMillis(500));
  }

  private static void checkpointUntil(
      Flink.Running ingest, TableOnMinio table, Predicate<LiveBuild> condition) {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollInterval(Duration.ofMillis(500))
        .until(
            () -> {
              assertThat(ingest.hasFinished()).isFalse();
              // Flink refuses a checkpoint until the job runs, which a build shows.
              if (table.ledger(table.second()).live().isPresent()) {
                ingest.checkpoint();
              }
              return table.ledger(table.second()).live().filter(condition).isPresent();
            });
  }
}
