package dev.hivespeedy.e2e.operator;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.e2e.operator.StateWriter.Task;
import dev.hivespeedy.e2e.servers.Jvms;
import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Project;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.Proxy.Exchange;
import dev.hivespeedy.e2e.servers.Proxy.Request;
import dev.hivespeedy.e2e.servers.Tls;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.TimeUnit;
import org.apache.flink.configuration.Configuration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import software.amazon.awssdk.services.s3.model.BucketVersioningStatus;
import software.amazon.awssdk.services.s3.model.DeleteMarkerEntry;
import software.amazon.awssdk.services.s3.model.ListObjectVersionsResponse;
import software.amazon.awssdk.services.s3.model.ObjectVersion;
import software.amazon.awssdk.services.s3.model.S3Object;

/** What the image's S3 plugin does under the operator's options. */
class FlinkS3Test {
  private static final String STATE = "actions/_speedy/flink/ingest/";

  @TempDir private Path folder;
  private Minio minio;
  private Proxy proxy;
  private Queue<Exchange> exchanges;
  private String bucket;

  @BeforeEach
  void start() {
    minio = Minio.shared();
    bucket = minio.newBucket();
    proxy = new Proxy(minio.endpoint());
    exchanges = proxy.record();
  }

  @AfterEach
  void stop() throws IOException {
    if (proxy != null) {
      proxy.close();
    }
  }

  @Test
  void stateTouchesNoFolderAboveItsOwnAndIsSignedForThePodsRegion() throws Exception {
    minio
        .client()
        .putBucketVersioning(
            request ->
                request
                    .bucket(bucket)
                    .versioningConfiguration(it -> it.status(BucketVersioningStatus.ENABLED)));

    run(Task.WRITE_AND_DISCARD, throughProxy(""), Map.of("AWS_REGION", "eu-north-1"));

    assertThat(requests())
        .allSatisfy(
            request -> assertThat(request.headers().get("authorization")).contains("/eu-north-1/"))
        .as("S3A deletes the parents' markers in bulk")
        .noneMatch(
            request -> request.method().equals("POST") && request.query().contains("delete"));
    ListObjectVersionsResponse history = minio.client().listObjectVersions(it -> it.bucket(bucket));
    List<String> everTouched = new ArrayList<>();
    history.versions().stream().map(ObjectVersion::key).forEach(everTouched::add);
    history.deleteMarkers().stream().map(DeleteMarkerEntry::key).forEach(everTouched::add);
    assertThat(everTouched)
        .isNotEmpty()
        .allMatch(key -> key.matches(STATE + "(checkpoints|savepoints|ha)/.*"));
    assertThat(minio.client().listObjectsV2(it -> it.bucket(bucket)).contents())
        .extracting(S3Object::key)
        .as("A discarded checkpoint leaves no marker")
        .noneMatch(key -> key.contains("/chk-") || key.contains("/savepoint-"));
  }

  @Test
  void everyWriteAsksForTheTablesKeyAndAcl() throws Exception {
    String fields =
        "encryption: {type: SSE-KMS, kmsKey: %s}, acl: Private".formatted(Minio.KMS_KEY);

    // The plugin asks for SSE-KMS only over HTTPS.
    try (var tls = new Tls(folder)) {
      proxy.close();
      proxy = new Proxy(minio.endpoint(), tls);
      exchanges = proxy.record();
      run(Task.WRITE_AND_DISCARD, throughProxy(fields), Map.of());
    }

    assertEveryWriteHas(
        Map.of(
            "x-amz-server-side-encryption", "aws:kms",
            "x-amz-server-side-encryption-aws-kms-key-id", Minio.KMS_KEY,
            "x-amz-acl", "private"));
  }

  @Test
  void everyWriteAsksForS3sOwnEncryptionAndTheOwnersControl() throws Exception {
    String fields = "encryption: {type: SSE-S3}, acl: BucketOwnerFullControl";

    run(Task.WRITE_AND_DISCARD, throughProxy(fields), Map.of());

    assertEveryWriteHas(
        Map.of("x-amz-server-side-encryption", "AES256", "x-amz-acl", "bucket-owner-full-control"));
  }

  @Test
  void onAwsTheSdksChainNamesTheRegionWhateverTheFlinkOperatorsDefaultsSay() throws Exception {
    Path profile = Files.writeString(folder.resolve("profile"), "[default]\nregion = cn-north-1\n");
    Configuration options =
        JobOptions.of(
            "s3://warehouse/actions",
            "",
            Map.of("s3.endpoint", proxy.endpoint().toString(), "s3.endpoint.region", "us-west-2"));

    String output = run(Task.PRINT_URL, options, Map.of("AWS_CONFIG_FILE", profile.toString()));

    assertThat(output).contains("https://warehouse.s3.cn-north-1.amazonaws.com.cn/key");
  }

  private void assertEveryWriteHas(Map<String, String> headers) {
    assertThat(requests())
        .filteredOn(FlinkS3Test::makesObject)
        .anyMatch(request -> request.path().contains("/chk-1/_metadata"))
        .anyMatch(request -> request.path().contains("/savepoints/savepoint-"))
        .anyMatch(request -> request.path().contains("/ha/"))
        .allSatisfy(request -> assertThat(request.headers()).containsAllEntriesOf(headers));
  }

  private static boolean makesObject(Request request) {
    return request.method().equals("PUT")
        ? !request.query().contains("partNumber")
        : request.method().equals("POST") && request.query().startsWith("uploads");
  }

  private List<Request> requests() {
    return exchanges.stream().map(Exchange::request).toList();
  }

  private Configuration throughProxy(String moreFields) {
    return JobOptions.of(
        "s3://" + bucket + "/actions",
        "s3: {endpoint: '%s', pathStyleAccess: true, %s}".formatted(proxy.endpoint(), moreFields),
        Map.of());
  }

  /** Returns the process's output. The options reach it as the Flink operator writes them. */
  private String run(Task task, Configuration options, Map<String, String> environment)
      throws IOException, InterruptedException {
    Files.write(
        folder.resolve("flink-conf.yaml"),
        options.toMap().entrySet().stream().map(it -> it.getKey() + ": " + it.getValue()).toList());
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(Jvms.SHORT_LIVED);
    System.getProperties().stringPropertyNames().stream()
        .filter(name -> name.startsWith("javax.net.ssl.trustStore"))
        .forEach(name -> command.add("-D" + name + "=" + System.getProperty(name)));
    command.addAll(List.of(StateWriter.class.getName(), task.name()));
    Path log = folder.resolve("output");
    var builder =
        new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile());
    Map<String, String> variables = builder.environment();
    variables.keySet().removeIf(name -> name.matches("AWS_(REGION|PROFILE|ENDPOINT_URL.*)"));
    variables.putAll(environment);
    variables.put("CLASSPATH", System.getProperty("java.class.path"));
    variables.put("FLINK_CONF_DIR", folder.toString());
    variables.put("FLINK_PLUGINS_DIR", Project.output().resolve("flink-plugins").toString());
    Process process = builder.start();
    try {
      boolean succeeded = process.waitFor(2, TimeUnit.MINUTES) && process.exitValue() == 0;
      String output = Files.readString(log);
      assertThat(succeeded).as(output).isTrue();
      return output;
    } finally {
      process.destroyForcibly();
    }
  }
}
