package dev.hivespeedy.operator;

import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.hivespeedy.api.internal.ExchangeThreads;
import dev.hivespeedy.operator.metrics.OperatorMetrics;
import io.javaoperatorsdk.operator.RuntimeInfo;
import io.javaoperatorsdk.operator.health.InformerWrappingEventSourceHealthIndicator;
import io.javaoperatorsdk.operator.health.Status;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.Map;

/** Serves {@code /healthz} and {@code /metrics}. */
final class Endpoints {
  private Endpoints() {}

  static void serve(InetSocketAddress address, RuntimeInfo operator, OperatorMetrics metrics)
      throws IOException {
    HttpServer server = HttpServer.create(address, 0);
    server.createContext("/healthz", exchange -> health(exchange, operator));
    server.createContext("/metrics", exchange -> reply(exchange, HTTP_OK, metrics.scrape()));
    // Use several threads, so that a stalled scraper cannot fail the liveness probe.
    server.setExecutor(new ExchangeThreads());
    server.start();
  }

  /**
   * Fails only if an informer is down in every namespace. A restart would not fix a broken table,
   * or one broken namespace among several.
   */
  private static void health(HttpExchange exchange, RuntimeInfo operator) throws IOException {
    var unhealthy =
        operator.unhealthyInformerWrappingEventSourceHealthIndicator().values().stream()
            .flatMap(sources -> sources.entrySet().stream())
            .filter(source -> isDownEverywhere(source.getValue()))
            .map(Map.Entry::getKey)
            .sorted()
            .toList();
    if (unhealthy.isEmpty()) {
      reply(exchange, HTTP_OK, "ok\n");
    } else {
      reply(exchange, HTTP_UNAVAILABLE, "unhealthy event sources: " + unhealthy + "\n");
    }
  }

  private static boolean isDownEverywhere(InformerWrappingEventSourceHealthIndicator<?> source) {
    return source.informerHealthIndicators().values().stream()
        .noneMatch(namespace -> namespace.getStatus() == Status.HEALTHY);
  }

  private static void reply(HttpExchange exchange, int code, String text) throws IOException {
    try (exchange) {
      byte[] body = text.getBytes(UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "text/plain; version=0.0.4; charset=utf-8");
      exchange.sendResponseHeaders(code, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
