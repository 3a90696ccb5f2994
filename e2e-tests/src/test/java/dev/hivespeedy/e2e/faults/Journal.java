package dev.hivespeedy.e2e.faults;

import dev.hivespeedy.e2e.servers.Proxy.Exchange;
import dev.hivespeedy.e2e.servers.Proxy.Request;
import dev.hivespeedy.e2e.servers.ProxyAction;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.temporal.ChronoUnit;

/** One file with the script's events and all requests but polls, in the order of their time. */
final class Journal implements AutoCloseable {
  private final PrintWriter out;

  Journal(Path file) throws IOException {
    out = new PrintWriter(Files.newBufferedWriter(file), true);
  }

  void announce(String event) {
    System.out.println(write("== " + event));
  }

  void note(Exchange exchange) {
    Request request = exchange.request();
    if (Activity.of(request) != Activity.POLLING
        || !(exchange.action() instanceof ProxyAction.Pass)) {
      write(
          "%s %s %s?%s %s %d"
              .formatted(
                  Processes.sender(request),
                  request.method(),
                  request.path(),
                  request.query(),
                  exchange.action(),
                  exchange.status()));
    }
  }

  private String write(String event) {
    String line = LocalTime.now().truncatedTo(ChronoUnit.MILLIS) + " " + event;
    out.println(line);
    return line;
  }

  @Override
  public void close() {
    out.close();
  }
}
