package dev.hivespeedy.e2e.engines;

import dev.hivespeedy.e2e.servers.Jvms;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** What an engine's JVM is set up for. */
public enum Tuning {
  QUICK_START(
      Duration.ofMinutes(5),
      Stream.concat(Jvms.SHORT_LIVED.stream(), Stream.of("-Xms256m", "-Xmx1g")).toList()),
  THROUGHPUT(Duration.ofHours(2), List.of("-Xmx4g", "-XX:+UseParallelGC"));

  /** How long an answer may take. */
  final Duration patience;

  private final List<String> options;

  Tuning(Duration patience, List<String> options) {
    this.patience = patience;
    this.options = options;
  }

  public List<String> options() {
    return options;
  }
}
