package dev.hivespeedy.commit.server;

import static dev.hivespeedy.ledger.Fixtures.DAY_END;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Times the watcher's routes on a table of three years. See docs/performance.md. */
class MonitorBenchmark {
  private static final int REQUESTS = 200;
  private static final double TARGET_MILLIS = 100;

  @Test
  void everyRouteAnswersInTime(@TempDir Path folder) throws IOException {
    // Within the horizon, as after a backfill, so that the watcher has them all in memory.
    Table table = Fixtures.table(folder, "lateFiles: {horizon: 2000d}");
    new MadeUp(table, PipelineStores.of(table))
        .history(Period.parse("2021-05-30"), 3 * 365, MadeUp.PARTITIONS);
    Instant now = DAY_END.plusSeconds(3600);

    try (var watched = new Watched(table, now).at(now)) {
      int calls = watched.storeCalls();
      List<Double> slowest = new ArrayList<>();
      for (String route : List.of("/", "/?period=2019-01-01", "/metrics", "/status")) {
        double[] millis = new double[REQUESTS];
        for (int i = 0; i < REQUESTS; i++) {
          long start = System.nanoTime();
          watched.get(route);
          millis[i] = (System.nanoTime() - start) / 1e6;
        }
        double first = millis[0];
        Arrays.sort(millis);
        slowest.add(millis[REQUESTS - 1]);
        System.out.printf(
            "%-20s first %5.1f ms, median %5.1f ms, slowest %5.1f ms%n",
            route, first, millis[REQUESTS / 2], millis[REQUESTS - 1]);
      }

      assertThat(watched.storeCalls()).isEqualTo(calls);
      assertThat(slowest).allMatch(millis -> millis < TARGET_MILLIS);
    }
  }
}
