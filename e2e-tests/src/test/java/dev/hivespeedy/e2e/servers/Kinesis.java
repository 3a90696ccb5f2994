package dev.hivespeedy.e2e.servers;

import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.EnvironmentVariableCredentialsProvider;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.kinesis.KinesisClient;
import software.amazon.awssdk.services.kinesis.model.PutRecordsRequestEntry;
import software.amazon.awssdk.services.kinesis.model.StreamStatus;

/** A Kinesis server, kinesis-local, whose streams are in us-east-1. */
public final class Kinesis {
  private static final int RECORDS_PER_PUT = 500;

  /** Puts the server's clock ahead by the milliseconds in the file that this script is beside. */
  private static final String CLOCK_SCRIPT =
      """
      const origin = performance.timeOrigin;
      let ahead = 0;
      setInterval(() => (ahead = Number(require('fs').readFileSync(__dirname + '/ahead')) || ahead), 50);
      Object.defineProperty(performance, 'timeOrigin', { get: () => origin + ahead });
      """;

  private static @Nullable Kinesis shared;

  private final URI endpoint;
  private final KinesisClient client;
  private final AtomicLong partitionKeys = new AtomicLong();

  private Kinesis(URI endpoint) {
    this.endpoint = endpoint;
    this.client =
        KinesisClient.builder()
            .endpointOverride(endpoint)
            .region(Region.US_EAST_1)
            .credentialsProvider(EnvironmentVariableCredentialsProvider.create())
            .httpClientBuilder(Apache5HttpClient.builder())
            .build();
  }

  /** The one at {@code SPEEDY_KINESIS_ENDPOINT} if that is set, or else one for this JVM. */
  public static synchronized Kinesis shared() {
    if (shared == null) {
      String given = System.getenv("SPEEDY_KINESIS_ENDPOINT");
      shared =
          given == null
              ? start(new Server("kinesis-local"), List.of())
              : new Kinesis(URI.create(given));
    }
    return shared;
  }

  /** A server of its own, whose clock is ahead by the milliseconds written to {@code ahead}. */
  public record WithClock(Kinesis kinesis, Path ahead) {
    public static WithClock start() throws IOException {
      var server = new Server("kinesis-local-with-clock");
      Path ahead = Files.writeString(server.folder().resolve("ahead"), "0");
      Path script = Files.writeString(server.folder().resolve("clock.cjs"), CLOCK_SCRIPT);
      return new WithClock(Kinesis.start(server, List.of("--require", script.toString())), ahead);
    }

    /** An iterator lasts five minutes. */
    public void expireIterators() throws IOException {
      long millis = Long.parseLong(Files.readString(ahead)) + Duration.ofMinutes(6).toMillis();
      Files.writeString(ahead, Long.toString(millis));
    }
  }

  private static Kinesis start(Server server, List<String> nodeOptions) {
    Path script = realPath(Programs.require("kinesis-local"));
    Path preload = Project.root().resolve("scripts/kinesis-local-preload.js");
    int port = Server.freePort();
    // It looks for its certificate in the current folder.
    var command =
        new ProcessBuilder(
                Programs.require("node").toString(),
                "--require",
                preload.toString(),
                script.toString())
            .directory(script.getParent().toFile());
    command.command().addAll(1, nodeOptions);
    command
        .environment()
        .putAll(
            Map.of(
                "KINESIS_MOCK_PLAIN_PORT",
                Integer.toString(port),
                "KINESIS_MOCK_TLS_PORT",
                Integer.toString(Server.freePort()),
                "CREATE_STREAM_DURATION",
                "1ms",
                "SHARD_LIMIT",
                "10000"));
    var kinesis = new Kinesis(URI.create("http://127.0.0.1:" + port));
    server.start(command, () -> kinesis.client.listStreams().sdkHttpResponse().isSuccessful());
    return kinesis;
  }

  private static Path realPath(Path link) {
    try {
      return link.toRealPath();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public URI endpoint() {
    return endpoint;
  }

  /** A plain SDK client, to reshard or to read. Do not close it. */
  public KinesisClient client() {
    return client;
  }

  /** Creates an empty stream, waits until it is active, and returns its ARN. */
  public String newStream(int shards) {
    return newStream("test-" + UUID.randomUUID(), shards);
  }

  public String newStream(String name, int shards) {
    client.createStream(request -> request.streamName(name).shardCount(shards));
    return await("stream " + name)
        .atMost(Duration.ofMinutes(1))
        .until(
            () -> client.describeStreamSummary(r -> r.streamName(name)).streamDescriptionSummary(),
            stream -> stream.streamStatus() == StreamStatus.ACTIVE)
        .streamARN();
  }

  /** Puts a record for each message, spread over the shards of the stream with this ARN or name. */
  public void put(String stream, List<String> messages) {
    String name = stream.substring(stream.indexOf('/') + 1);
    for (int from = 0; from < messages.size(); from += RECORDS_PER_PUT) {
      List<PutRecordsRequestEntry> records =
          messages.stream().skip(from).limit(RECORDS_PER_PUT).map(this::record).toList();
      Integer failed =
          client.putRecords(r -> r.streamName(name).records(records)).failedRecordCount();
      if (failed != null && failed > 0) {
        throw new IllegalStateException(name + " refused " + failed + " records");
      }
    }
  }

  private PutRecordsRequestEntry record(String message) {
    return PutRecordsRequestEntry.builder()
        .partitionKey(Long.toString(partitionKeys.incrementAndGet()))
        .data(SdkBytes.fromUtf8String(message))
        .build();
  }
}
