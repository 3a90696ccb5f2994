package dev.hivespeedy.e2e.operator;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Answers in place of the watchers, which have no kubelet to run them. */
final class FakeWatchers implements AutoCloseable {
  private final HttpServer server;
  private final Map<String, String> answers = new ConcurrentHashMap<>();
  private final Set<String> silent = ConcurrentHashMap.newKeySet();
  private final Map<String, Integer> requests = new ConcurrentHashMap<>();

  FakeWatchers() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    server.createContext("/", this::serve);
    server.start();
  }

  String urlTemplate() {
    return "http://127.0.0.1:" + server.getAddress().getPort() + "/{service}";
  }

  void answer(String table, String json) {
    answers.put(path(table), json);
  }

  /** Its requests are accepted and never answered. */
  void silence(String table) {
    silent.add(path(table));
  }

  int requests(String table) {
    return requests.getOrDefault(path(table), 0);
  }

  private static String path(String table) {
    return "/" + table + "-watcher";
  }

  private void serve(HttpExchange exchange) throws IOException {
    String path = exchange.getRequestURI().getPath();
    requests.merge(path, 1, Integer::sum);
    if (silent.contains(path)) {
      return;
    }
    try (exchange) {
      exchange.sendResponseHeaders(answers.containsKey(path) ? 200 : 503, 0);
      exchange.getResponseBody().write(answers.getOrDefault(path, "").getBytes(UTF_8));
    }
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
