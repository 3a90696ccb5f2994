package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.store.StoredFile;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Large files are put together by S3. */
class JoinTest {
  @TempDir Path folder;

  @Test
  void aLargePartitionIsJoinedByTheStoreAndReadsTheSameInSplits() throws Exception {
    Input input = Input.appLogs(8, 40_000, 1);
    var site = new Site(Site.Kind.MINIO, folder, input).set("table.compression", "None");
    site.upload("app", input);

    try (var proxy = new Proxy(Minio.shared().endpoint())) {
      site.set("s3.endpoint", proxy.endpoint().toString()).runOnce().expect(0);
      site.set("s3.endpoint", Minio.shared().endpoint().toString());

      assertThat(proxy.count("PUT /\\S+/staged-\\S+partNumber=2"))
          .as("multipart staged files")
          .isPositive();
      assertThat(proxy.count("x-amz-copy-source-range:")).as("UploadPartCopy").isGreaterThan(1);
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
