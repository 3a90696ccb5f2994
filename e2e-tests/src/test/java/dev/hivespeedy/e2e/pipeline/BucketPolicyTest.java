package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.cli.preflight.Preflight;
import dev.hivespeedy.cli.preflight.PreflightReport;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.ProxyAction;
import dev.hivespeedy.e2e.servers.ProxyAction.Pass;
import dev.hivespeedy.e2e.servers.ProxyAction.Refuse;
import dev.hivespeedy.flink.ResourceText;
import dev.hivespeedy.store.StoreFactory;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Location;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * A bucket whose policy demands headers of each write. MinIO encrypts, but the proxy plays the
 * policy: MinIO would demand the headers of each part too, where AWS refuses them.
 */
class BucketPolicyTest {
  private static final String ENCRYPTION = "x-amz-server-side-encryption";
  private static final String KEY = ENCRYPTION + "-aws-kms-key-id";
  private static final String ACL = "x-amz-acl";
  private static final String DENIAL =
      "User: arn:aws:sts::111122223333:assumed-role/writer/pod is not authorized to perform:"
          + " s3:PutObject with an explicit deny in a resource-based policy";

  private Site site;
  private Proxy proxy;

  @BeforeEach
  void uploadRawFiles(@TempDir Path folder) throws IOException {
    Input input = Input.appLogs(2, 50, 3);
    site = new Site(Site.Kind.MINIO, folder, input);
    site.upload("app", input);
    proxy = new Proxy(Minio.shared().endpoint());
    site.set("s3.endpoint", "'" + proxy.endpoint() + "'");
  }

  @AfterEach
  void stopProxy() throws IOException {
    proxy.close();
  }

  @Test
  void everyObjectOfAnIcebergTableHasTheKeyAndTheAcl() throws Exception {
    demand(Map.of(ENCRYPTION, "aws:kms", KEY, Minio.KMS_KEY, ACL, "bucket-owner-full-control"));
    site.set("table.format", "Iceberg")
        .set("s3.encryption", "{type: SSE-KMS, kmsKey: %s}".formatted(Minio.KMS_KEY))
        .set("s3.acl", "BucketOwnerFullControl");

    assertThat(preflightComplaints()).isEmpty();
    site.runOnce().expect(0);

    String bucket = ((Location.S3) site.table().location()).bucket();
    List<String> keys =
        StoreFactory.open(new Location.S3(bucket, ""), Minio.shared().settings())
            .list("")
            .map(StoredFile::key)
            .filter(key -> !key.startsWith("raw/"))
            .toList();
    assertThat(keys)
        .anyMatch(key -> key.endsWith(".parquet"))
        .anyMatch(key -> key.endsWith(".metadata.json"))
        .anyMatch(key -> key.endsWith("_SUCCESS"))
        .allSatisfy(
            key ->
                assertThat(
                        Minio.shared()
                            .client()
                            .headObject(r -> r.bucket(bucket).key(key))
                            .ssekmsKeyId())
                    .endsWith(Minio.KMS_KEY));
  }

  @Test
  void preflightQuotesTheDenialAndPointsToTheFieldThatCuresIt() throws IOException {
    demand(Map.of(ENCRYPTION, "AES256"));

    assertThat(preflightComplaints())
        .isNotEmpty()
        .allSatisfy(
            line ->
                assertThat(line).contains(DENIAL, "spec.s3.encryption").doesNotContain("takes"));

    site.set("s3.encryption", "{type: SSE-S3}");
    assertThat(preflightComplaints()).isEmpty();
  }

  private void demand(Map<String, String> headers) {
    proxy.rule(request -> judge(request, headers));
  }

  private static ProxyAction judge(Proxy.Request request, Map<String, String> demanded) {
    boolean createsObject =
        request.method().equals("PUT")
            ? !request.query().contains("uploadId")
            : request.method().equals("POST") && request.query().startsWith("uploads");
    if (createsObject) {
      return request.headers().entrySet().containsAll(demanded.entrySet())
          ? new Pass()
          : new Refuse(403, "AccessDenied", DENIAL);
    }
    return request.headers().containsKey(ENCRYPTION)
        ? new Refuse(400, "InvalidArgument", "The header is not supported for this operation")
        : new Pass();
  }

  private List<String> preflightComplaints() throws IOException {
    List<String> lines = new ArrayList<>();
    var findings =
        new PreflightReport(
            (level, text) -> {
              if (level != PreflightReport.Level.OK && !text.matches("(sample|catalog):.*")) {
                lines.add(text);
              }
            });
    new Preflight(ResourceText.read(site.file()), Instant.now(), findings).run(null, 10);
    return lines;
  }
}
