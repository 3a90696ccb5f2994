package dev.hivespeedy.commit;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.ledger.Json;
import dev.hivespeedy.store.Parallel;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;

/** Serves {@code /status}, {@code /metrics} and {@code /healthz} from memory. Read-only. */
public final class WatcherServer implements AutoCloseable {
  private static final String TEXT = "text/plain; charset=utf-8";

  private final Supplier<PipelineStatus> status;
  private final PrometheusMeterRegistry meters;
  private final HttpServer server;

  public WatcherServer(
      InetSocketAddress address, Supplier<PipelineStatus> status, PrometheusMeterRegistry meters)
      throws IOException {
    this.status = status;
    this.meters = meters;
    for (PeriodState state : PeriodState.values()) {
      Gauge.builder(
              "speedy.periods",
              () -> status.get().periods().stream().filter(p -> p.state() == state).count())
          .description("Periods that are in progress or within their horizon")
          .tag("state", state.toString())
          .register(meters);
    }
    server = HttpServer.create(address, 0);
    server.createContext("/", this::answer);
    server.setExecutor(Parallel.SHARED.executor());
    server.start();
  }

  public int port() {
    return server.getAddress().getPort();
  }

  private void answer(HttpExchange exchange) throws IOException {
    try (exchange) {
      if (!exchange.getRequestMethod().equals("GET")) {
        exchange.getResponseHeaders().set("Allow", "GET");
        exchange.sendResponseHeaders(405, -1);
        return;
      }
      switch (exchange.getRequestURI().getPath()) {
        case "/status" ->
            reply(exchange, 200, "application/json", Json.MAPPER.writeValueAsString(status.get()));
        case "/metrics" -> reply(exchange, 200, "text/plain; version=0.0.4", meters.scrape());
        // A Held period or a store that is down is no reason to restart the watcher.
        case "/healthz" -> reply(exchange, 200, TEXT, "ok\n");
        default -> reply(exchange, 404, TEXT, "Try /status, /metrics or /healthz.\n");
      }
    }
  }

  private static void reply(HttpExchange exchange, int code, String type, String body)
      throws IOException {
    byte[] bytes = body.getBytes(StandardCharsets.UTF_8);
    exchange.getResponseHeaders().set("Content-Type", type);
    exchange.sendResponseHeaders(code, bytes.length);
    exchange.getResponseBody().write(bytes);
  }

  @Override
  public void close() {
    server.stop(0);
  }
}
