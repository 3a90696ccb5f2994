package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.ProxyAction;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.store.StoredFile;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large files are put together by S3. */
class JoinTest {
  private static final int MANY_CHECKPOINTS = 10;

  /** Longer than the checkpoint interval, so that checkpoints fall between the raw files. */
  private static final ProxyAction SLOWLY = new ProxyAction.Stall(Duration.ofMillis(200));

  @TempDir Path folder;

  @Test
  void aPartitionStagedThroughManyCheckpointsIsJoinedByTheStoreAndReadsTheSameInSplits()
      throws Exception {
    Input input = Input.appLogs(40, 8_000, 1);
    var site =
        new Site(Site.Kind.MINIO, folder, input)
            .set("table.compression", "None")
            .set("flink.checkpointInterval", "100ms")
            // Once a build is sealed, each checkpoint would end its staged files.
            .set("lateFiles.wait", "7d");
    site.upload("app", input);

    try (var proxy = new Proxy(Minio.shared().endpoint())) {
      Queue<Proxy.Exchange> exchanges = proxy.record();
      proxy.rule(request -> request.is("GET", "/raw/dt=") ? SLOWLY : new ProxyAction.Pass());
      // Opened before the resource names the proxy, and read by refresh, which takes only the news.
      PeriodLedger ledger = site.ledger();
      site.set("s3.endpoint", proxy.endpoint().toString());
      try (Speedy speedy = Speedy.startInThisJvm("run", "-f", site.file())) {
        await()
            .atMost(Duration.ofMinutes(5))
            .until(
                () -> {
                  ledger.refresh();
                  return ledger.live().map(live -> live.log().receipts().size()).orElse(0);
                },
                files -> files == input.files().size());
        assertThat(speedy.log()).doesNotContain("WARN");
      }
      assertThat(site.set("lateFiles.wait", "0s").runOnce().expect(0).err())
          .doesNotContain("Dropped");
      site.set("s3.endpoint", Minio.shared().endpoint().toString());

      List<Proxy.Request> requests = exchanges.stream().map(Proxy.Exchange::request).toList();
      // The ingest job appends a log record only when a checkpoint has completed.
      assertThat(requests)
          .as("checkpoints that recorded work")
          .filteredOn(each -> each.is("PUT", "/log/"))
          .hasSizeGreaterThanOrEqualTo(MANY_CHECKPOINTS);
      assertThat(requests)
          .as("multipart staged files")
          .anyMatch(each -> each.is("PUT", "/staged-") && each.query().contains("partNumber=2"));
      assertThat(requests)
          .as("UploadPartCopy")
          .filteredOn(each -> each.headers().containsKey("x-amz-copy-source-range"))
          .hasSizeGreaterThan(1)
          .allMatch(each -> each.headers().containsKey("x-amz-copy-source-if-match"));
      assertThat(requests)
          .as("reads of a whole chunk, only to check it")
          .noneMatch(each -> each.is("GET", "/chunk-") && each.range() == null);
    }

    assertThat(site.tableFiles())
        .singleElement()
        .extracting(StoredFile::etag)
        .asString()
        .matches(".*-[3-9]");
    var rows = new Rows(input);
    rows.assertIn(site, Rows.WHOLE);
    rows.assertIn(site, 1_000_003);
    site.onPeriod("verify").expect(0);
  }
}
