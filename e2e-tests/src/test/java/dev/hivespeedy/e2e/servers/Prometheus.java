package dev.hivespeedy.e2e.servers;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** A Prometheus that scrapes and evaluates every second. It ends with the JVM, if not before. */
public final class Prometheus implements AutoCloseable {
  private static final ObjectMapper JSON = new ObjectMapper();

  private final Server server = new Server("prometheus");
  private final String address = "127.0.0.1:" + Server.freePort();

  /** The targets are {@code HOST:PORT}. */
  public Prometheus(Path rules, String... targets) throws IOException {
    Path program = Programs.require("prometheus");
    Path config =
        Files.writeString(
            server.folder().resolve("prometheus.yaml"),
            """
            global: {scrape_interval: 1s, evaluation_interval: 1s}
            rule_files: [%s]
            scrape_configs:
              - {job_name: speedy, honor_labels: true, static_configs: [{targets: %s}]}
            """
                .formatted(JSON.valueToTree(rules.toString()), JSON.valueToTree(targets)));
    server.start(
        new ProcessBuilder(
            program.toString(),
            "--config.file=" + config,
            "--storage.tsdb.path=" + server.folder().resolve("data"),
            "--web.listen-address=" + address),
        () -> query("vector(1)").size() == 1);
  }

  /** Each sample has its labels in {@code metric}, and its time and number in {@code value}. */
  public List<JsonNode> query(String expression) throws IOException {
    return get("query?query=" + URLEncoder.encode(expression, UTF_8))
        .path("result")
        .valueStream()
        .toList();
  }

  /** Of all that it has scraped or recorded. */
  public List<String> metricNames() throws IOException {
    return get("label/__name__/values").valueStream().map(JsonNode::asText).toList();
  }

  /** The rules whose last evaluation failed, each with its error. */
  public List<String> brokenRules() throws IOException {
    return get("rules").findParents("lastError").stream().map(JsonNode::toString).toList();
  }

  private JsonNode get(String route) throws IOException {
    try (InputStream body =
        URI.create("http://" + address + "/api/v1/" + route).toURL().openStream()) {
      return JSON.readTree(body).path("data");
    }
  }

  @Override
  public void close() {
    server.stop();
  }
}
