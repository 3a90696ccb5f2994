package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.e2e.servers.Minio;
import dev.hivespeedy.e2e.servers.Proxy;
import dev.hivespeedy.e2e.servers.ProxyAction;
import dev.hivespeedy.e2e.servers.ProxyAction.Pass;
import dev.hivespeedy.e2e.servers.ProxyAction.Refuse;
import dev.hivespeedy.e2e.servers.Server;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the commands say and do when S3 is set up wrongly, or fails beyond its retries. */
class StoreFaultsTest {
  /** The SDK does not retry it, so it stands for a fault that has outlasted the retries. */
  private static final ProxyAction EXPIRED = new Refuse(400, "ExpiredToken");

  @TempDir Path folder;
  private Input input;
  private Site site;

  @BeforeEach
  void open() throws IOException {
    input = Input.appLogs(2, 500, 70);
    site = new Site(Site.Kind.MINIO, folder, input);
  }

  @Test
  void wrongCredentials() throws Exception {
    assertOneMessage(
        Map.of("AWS_SECRET_ACCESS_KEY", "wrong"),
        List.of("run", "run --once", "status", "verify", "rejects"),
        "the credentials were refused",
        "Check the access key");
  }

  @Test
  void noCredentials() throws Exception {
    Map<String, String> environment = new HashMap<>();
    System.getenv().keySet().stream()
        .filter(name -> name.startsWith("AWS_"))
        .forEach(name -> environment.put(name, ""));
    environment.put("AWS_EC2_METADATA_DISABLED", "true");
    environment.put("AWS_CONFIG_FILE", folder.resolve("none").toString());
    environment.put("AWS_SHARED_CREDENTIALS_FILE", folder.resolve("none").toString());

    assertOneMessage(
        environment,
        List.of("run", "status"),
        "no AWS credentials were found",
        "Set AWS_ACCESS_KEY_ID");
  }

  @Test
  void noSourceBucket() throws Exception {
    site.set("source.location", "'s3://no-source/dt={yyyy-MM-dd}/'");
    assertNoBucket("no-source", "run --once", "verify");
  }

  @Test
  void noTableBucket() throws Exception {
    site.set("staging.location", "'s3://" + Minio.shared().newBucket() + "/staging'");
    site.set("table.location", "s3://no-table/t");
    assertNoBucket("no-table", "run", "rejects");
  }

  @Test
  void noStagingBucket() throws Exception {
    site.set("staging.location", "s3://no-staging/t");
    assertNoBucket("no-staging", "run --once", "status");
  }

  @Test
  void aClosedPort() throws Exception {
    String endpoint = "http://127.0.0.1:" + Server.freePort();
    site.set("s3.endpoint", "'" + endpoint + "'");
    assertOneMessage(
        Map.of(),
        List.of("run --once", "verify"),
        endpoint + " does not answer",
        "spec.s3.endpoint");
  }

  @Test
  void theWatcherTellsOfAMissingBucketOnceAndKeepsTrying() throws Exception {
    String bucket = "later-" + UUID.randomUUID();
    site.set("table.location", "s3://" + bucket + "/t")
        .set("staging.location", "s3://no-staging/t");
    try (var proxy = proxy();
        var watch =
            Speedy.startInThisJvm(
                "watch", "-f", site.file(), "--listen", "127.0.0.1:" + Server.freePort())) {
      Queue<Proxy.Exchange> requests = proxy.record();
      await().atMost(Duration.ofMinutes(1)).until(() -> requests.size() >= 3);
      assertThat(watch.log().lines()).singleElement().asString().contains(bucket, "Create it");

      Minio.shared().client().createBucket(request -> request.bucket(bucket));

      await().atMost(Duration.ofMinutes(1)).until(() -> watch.log().contains("no-staging"));
      assertThat(watch.log().lines()).hasSize(2);
    }
  }

  @Test
  void onceEndsOverALastingFaultAndBearsScatteredOnes() throws Exception {
    site.set("flink.checkpointInterval", "500ms").set("flink.convert.parallelism", "1");
    site.upload("app", input);
    try (var proxy = proxy()) {
      proxy.next(Integer.MAX_VALUE, request -> request.is("GET", "app 1.json.gz"), EXPIRED);
      List<String> log = site.runOnce().expect(1).err().lines().toList();
      assertThat(log.get(log.size() - 1))
          .startsWith("Cannot read")
          .contains("app 1.json.gz", "its expiry");
      assertThat(log).filteredOn(line -> line.contains("restarts")).hasSize(1);

      // Every second append to the work log fails, and so restarts the convert job.
      var faults = new AtomicInteger();
      var appends = new AtomicInteger();
      proxy.rule(
          request -> {
            if (request.is("PUT", "/work/")
                && appends.getAndIncrement() % 2 == 0
                && faults.get() < 4) {
              faults.incrementAndGet();
              return EXPIRED;
            }
            return new Pass();
          });
      String err = site.runOnce().expect(0).err();

      assertThat(faults).as(err).hasValue(4);
      new Rows(input).assertIn(site, Rows.WHOLE);
    }
  }

  @Test
  void aConvertTaskThatFailsIsTriedAgainWithoutARestart() throws Exception {
    site.upload("app", input);
    try (var proxy = proxy()) {
      proxy.next(1, request -> request.is("GET", "/staged-"), EXPIRED);

      String err = site.runOnce().expect(0).err();

      assertThat(err).contains("The convert job cannot convert").doesNotContain("restarts", "Held");
      new Rows(input).assertIn(site, Rows.WHOLE);
    }
  }

  private Proxy proxy() throws IOException {
    var proxy = new Proxy(Minio.shared().endpoint());
    site.set("s3.endpoint", "'" + proxy.endpoint() + "'");
    return proxy;
  }

  private void assertNoBucket(String bucket, String... commands) throws Exception {
    assertOneMessage(
        Map.of(), List.of(commands), "s3://" + bucket, "the bucket does not exist. Create it");
  }

  private void assertOneMessage(
      Map<String, String> environment, List<String> commands, String... parts) throws Exception {
    for (String command : commands) {
      try (Speedy speedy =
          environment.isEmpty()
              ? Speedy.startInThisJvm(arguments(command))
              : Speedy.startWith(environment, arguments(command))) {
        Speedy.Result result = speedy.end().expect(1);
        assertThat(result.out()).isEmpty();
        assertThat(result.err().lines()).singleElement().asString().contains(parts);
      }
    }
  }

  private Object[] arguments(String command) {
    List<Object> arguments = new ArrayList<>(List.of(command.split(" ")));
    arguments.addAll(List.of("-f", site.file()));
    if (command.equals("verify") || command.equals("rejects")) {
      arguments.addAll(List.of("--period", site.day()));
    }
    return arguments.toArray();
  }
}
