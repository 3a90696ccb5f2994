package dev.hivespeedy.e2e.promises;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * The routes that running processes answer, and our metrics there. Some come and go, so looks add
 * up.
 */
public final class ServedNames {
  private static final Pattern TYPE = Pattern.compile("(?m)^# TYPE (\\w*speedy_\\w+) (\\w+)");
  private static final Pattern SAMPLE = Pattern.compile("(?m)^(\\w*speedy_\\w+)(.*)");
  private static final Pattern LABEL = Pattern.compile("(\\w+)=\"");

  private final HttpClient http =
      HttpClient.newBuilder().proxy(HttpClient.Builder.NO_PROXY).build();
  private final Set<String> lines = new TreeSet<>();

  /** The address is the {@code HOST:PORT} of {@code speedy run --listen}. */
  public void addPipeline(String address) throws IOException, InterruptedException {
    add("pipeline", address, List.of("/", "/status", "/healthz", "/metrics"));
  }

  public void addOperator(String address) throws IOException, InterruptedException {
    add("operator", address, List.of("/healthz", "/metrics"));
  }

  public void assertKept() throws IOException {
    Promised.assertKept("served", lines);
  }

  private void add(String process, String address, List<String> routes)
      throws IOException, InterruptedException {
    for (String route : routes) {
      var request = HttpRequest.newBuilder(URI.create("http://" + address + route)).build();
      HttpResponse<String> answer = http.send(request, HttpResponse.BodyHandlers.ofString());
      String type =
          StringUtils.substringBefore(answer.headers().firstValue("Content-Type").orElse(""), ";");
      lines.add("%s GET %s answers %d in %s".formatted(process, route, answer.statusCode(), type));
      if (route.equals("/metrics")) {
        addMetrics(process, answer.body());
      }
    }
  }

  private void addMetrics(String process, String scrape) {
    for (MatchResult type : TYPE.matcher(scrape).results().toList()) {
      lines.add("%s %s is a %s".formatted(process, type.group(1), type.group(2)));
    }
    for (MatchResult sample : SAMPLE.matcher(scrape).results().toList()) {
      for (MatchResult label : LABEL.matcher(sample.group(2)).results().toList()) {
        lines.add("%s %s has the label %s".formatted(process, sample.group(1), label.group(1)));
      }
    }
  }
}
