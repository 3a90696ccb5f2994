package dev.hivespeedy.e2e.pipeline;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.Map;

/** Runs both jobs and the watcher in a heap of 512 MiB. */
final class SmallHeap {
  /** A job would restart after running out of memory, and perhaps succeed. */
  private static final String OPTIONS = "-Xmx512m -XX:+ExitOnOutOfMemoryError";

  private SmallHeap() {}

  static Speedy.Result run(Object... arguments) throws IOException, InterruptedException {
    return runWith(OPTIONS, arguments);
  }

  /**
   * Runs the site's table once, on a JVM that sees so many cores, with a slot of each job for each.
   */
  static Speedy.Result runOnce(Site site, int cores) throws IOException, InterruptedException {
    site.set("flink.ingest.parallelism", "" + cores).set("flink.convert.parallelism", "" + cores);
    return runOn(cores, "run", "--once", "-f", site.file());
  }

  static Speedy.Result runOn(int cores, Object... arguments)
      throws IOException, InterruptedException {
    // The cores are not really there, so the JVM's own threads would only get in each other's way.
    String machine = " -XX:ParallelGCThreads=2 -XX:TieredStopAtLevel=1 -XX:ActiveProcessorCount=";
    return runWith(OPTIONS + machine + cores, arguments);
  }

  private static Speedy.Result runWith(String options, Object... arguments)
      throws IOException, InterruptedException {
    try (Speedy speedy = Speedy.startWith(Map.of("SPEEDY_JAVA_OPTS", options), arguments)) {
      Speedy.Result result = speedy.end();
      // The JVM's status for it is also ours for a Held period.
      assertThat(result.out() + result.err()).doesNotContain("OutOfMemoryError");
      return result;
    }
  }
}
