package dev.hivespeedy.commit.server;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import dev.hivespeedy.commit.CommitWatcher;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Collectors;

/** A watcher and its port, on a clock that the test sets. */
final class Watched implements AutoCloseable {
  private final AtomicInteger storeCalls = new AtomicInteger();
  private final CommitWatcher watcher;
  private final WatcherServer monitor;
  private volatile Instant now;

  Watched(Table table, Instant start) throws IOException {
    now = start;
    PipelineStores storage =
        Fixtures.intercepted(PipelineStores.of(table), call -> storeCalls.incrementAndGet());
    var metrics = Metrics.ofPipeline(table.pipeline());
    watcher = new CommitWatcher(() -> table, storage, () -> now, metrics.registry());
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    monitor = new WatcherServer(address, watcher.overview(), storage, metrics, () -> now);
  }

  /** Returns once the watcher has read all that the ledger holds. */
  Watched at(Instant time) {
    now = time;
    await()
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .atMost(Duration.ofMinutes(5))
        .until(
            () -> {
              watcher.catchUp();
              monitor.show(watcher.overview());
              return get("/metrics").contains("speedy_periods{");
            });
    return this;
  }

  int storeCalls() {
    return storeCalls.get();
  }

  Socket connect() throws IOException {
    return new Socket(InetAddress.getLoopbackAddress(), monitor.port());
  }

  HttpURLConnection open(String path) throws IOException {
    return (HttpURLConnection)
        URI.create("http://127.0.0.1:" + monitor.port() + path).toURL().openConnection();
  }

  String get(String path) throws IOException {
    try (InputStream body = open(path).getInputStream()) {
      return new String(body.readAllBytes(), UTF_8);
    }
  }

  /** The series that describe the table, less its own labels: {@code name{key=value}}. */
  Map<String, Double> metrics() throws IOException {
    return get("/metrics")
        .lines()
        .filter(line -> line.startsWith("speedy_"))
        .map(line -> line.replaceAll("(namespace=\"default\"|table=\"actions\"),?|\"", ""))
        .map(line -> line.replace(",}", "}").replace("{}", "").split(" "))
        .collect(Collectors.toMap(parts -> parts[0], parts -> Double.valueOf(parts[1])));
  }

  @Override
  public void close() {
    monitor.close();
  }
}
