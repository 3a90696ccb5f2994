package dev.hivespeedy.e2e.benchmark;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** What a whole process cost: start-up, compilation and garbage collection included. */
record Cost(double cpuSeconds, double wallSeconds) {
  private static final Pattern TIME = Pattern.compile("(\\d+)m([\\d.]+)s");

  /** Runs a command to its end. The shell's {@code times} gives its user and system time. */
  static Cost of(List<String> command, Map<String, String> environment)
      throws IOException, InterruptedException {
    List<String> timed = new ArrayList<>(List.of("sh", "-c", "\"$@\" && times", "sh"));
    timed.addAll(command);
    var builder = new ProcessBuilder(timed).redirectErrorStream(true);
    builder.environment().putAll(environment);
    long start = System.nanoTime();
    Process process = builder.start();
    String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
    if (process.waitFor() != 0) {
      throw new IOException(String.join(" ", command) + " failed:\n" + output);
    }
    Duration wall = Duration.ofNanos(System.nanoTime() - start);
    List<String> lines = output.lines().toList();
    double cpu =
        TIME.matcher(lines.get(lines.size() - 1))
            .results()
            .mapToDouble(t -> 60 * Long.parseLong(t.group(1)) + Double.parseDouble(t.group(2)))
            .sum();
    return new Cost(cpu, wall.toMillis() / 1000.0);
  }
}
