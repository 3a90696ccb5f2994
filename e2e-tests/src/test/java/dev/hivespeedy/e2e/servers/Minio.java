package dev.hivespeedy.e2e.servers;

import dev.hivespeedy.table.Table;
import java.net.URI;
import java.nio.file.Path;
import java.util.Base64;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AwsCredentials;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A MinIO that takes the keys of this JVM's environment, which Surefire sets. */
public final class Minio {
  /** The key for SSE-KMS. */
  public static final String KMS_KEY = "test-key";

  private static @Nullable Minio shared;

  private final URI endpoint;
  private final S3Client client;

  private Minio(URI endpoint) {
    this.endpoint = endpoint;
    this.client =
        S3Client.builder()
            .endpointOverride(endpoint)
            .region(Region.US_EAST_1)
            .forcePathStyle(true)
            .credentialsProvider(EnvironmentVariableCredentialsProvider.create())
            .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
            .httpClientBuilder(Apache5HttpClient.builder())
            .build();
  }

  /** The one at {@code SPEEDY_S3_ENDPOINT} if that is set, or else one for this JVM. */
  public static synchronized Minio shared() {
    if (shared == null) {
      String given = System.getenv("SPEEDY_S3_ENDPOINT");
      shared = given == null ? start(Programs.require("minio")) : new Minio(URI.create(given));
    }
    return shared;
  }

  private static Minio start(Path program) {
    var server = new Server("minio");
    String address = "127.0.0.1:" + Server.freePort();
    var command =
        new ProcessBuilder(
                program.toString(), "server", "data", "--certs-dir", "certs", "--address", address)
            .directory(server.folder().toFile());
    AwsCredentials keys = EnvironmentVariableCredentialsProvider.create().resolveCredentials();
    command
        .environment()
        .putAll(
            Map.of(
                "MINIO_ROOT_USER",
                keys.accessKeyId(),
                "MINIO_ROOT_PASSWORD",
                keys.secretAccessKey(),
                "MINIO_KMS_SECRET_KEY",
                KMS_KEY + ":" + Base64.getEncoder().encodeToString(new byte[32]),
                "MINIO_UPDATE",
                "off",
                "MINIO_BROWSER",
                "off"));
    var minio = new Minio(URI.create("http://" + address));
    server.start(command, () -> minio.client.listBuckets().sdkHttpResponse().isSuccessful());
    return minio;
  }

  public URI endpoint() {
    return endpoint;
  }

  public Table.S3 settings() {
    return new Table.S3(endpoint, Region.US_EAST_1.id(), true, null, null);
  }

  /** A plain SDK client, to arrange and to check without the code under test. Do not close it. */
  public S3Client client() {
    return client;
  }

  /** Creates an empty bucket and returns its name. */
  public String newBucket() {
    String name = "test-" + UUID.randomUUID();
    client.createBucket(request -> request.bucket(name));
    return name;
  }
}
