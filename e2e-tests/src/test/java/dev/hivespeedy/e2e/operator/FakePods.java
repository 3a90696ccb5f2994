package dev.hivespeedy.e2e.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.node.TextNode;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Answers in place of the watchers and JobManagers, which have no kubelet to run them. Unless told
 * otherwise, a watcher has no periods and a job has completed a checkpoint.
 */
final class FakePods implements AutoCloseable {
  private static final Map<String, String> USUAL =
      Map.of(
          "status", "{\"periods\": []}",
          "checkpoints", "{\"latest\": {\"completed\": {\"trigger_timestamp\": 1}}}");

  private final HttpServer server;

  /** By Service and the last word of the route. */
  private final Map<String, String> answers = new ConcurrentHashMap<>();

  private final Set<String> silent = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> requests = new ConcurrentHashMap<>();
  private final List<String> posted = new CopyOnWriteArrayList<>();

  FakePods() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 1000);
    server.createContext("/", this::serve);
    server.start();
  }

  String urlTemplate() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/{service}";
  }

  void watcher(String table, String json) {
    answers.put(table + "-watcher status", json);
  }

  void jobManager(String deployment, String route, String json) {
    answers.put(deployment + "-rest " + route, json);
  }

  void fail(String deployment, String stackTrace) {
    jobManager(
        deployment,
        "exceptions",
        "{\"exceptionHistory\": {\"entries\": [{\"timestamp\": 2, \"stacktrace\": %s}]}}"
            .formatted(TextNode.valueOf(stackTrace)));
  }

  void heal(String deployment) {
    answers.keySet().removeIf(key -> key.startsWith(deployment + "-rest "));
  }

  /** Its watcher's requests are accepted and never answered. */
  void silence(String table) {
    silent.add(table + "-watcher");
  }

  int requestsToWatcher(String table) {
    return requests.getOrDefault(table + "-watcher", 0);
  }

  /** Each as its path and body. */
  List<String> posted() {
    return posted;
  }

  private void serve(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    String service = path.split("/", 3)[1];
    String route = path.substring(path.lastIndexOf('/') + 1);
    requests.merge(service, 1, Integer::sum);
    if (silent.contains(service)) {
      return;
    }
    try (exchange) {
      if (exchange.getRequestMethod().equals("POST")) {
        posted.add(path + " " + new String(exchange.getRequestBody().readAllBytes(), UTF_8));
      }
      byte[] body =
          answers
              .getOrDefault(service + " " + route, USUAL.getOrDefault(route, "{}"))
              .getBytes(UTF_8);
      exchange.sendResponseHeaders(200, body.length);
      exchange.getResponseBody().write(body);
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
