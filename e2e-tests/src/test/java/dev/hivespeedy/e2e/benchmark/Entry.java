package dev.hivespeedy.e2e.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one engine's process spent on an input, in CPU-seconds, and what it made.
 *
 * @param startUp from its launch to the end of its first, small table
 * @param extra what the large table cost more than the small one
 * @param table the last large one
 */
record Entry(Engine engine, double startUp, Rounds extra, Path table) {
  /** By then, the JVM has compiled what is hot. */
  private static final Duration WARM_UP = Duration.ofSeconds(25);

  static Entry measure(Engine engine, Contender contender, Path small, Path large, int rounds)
      throws Exception {
    discard(contender.make(small));
    Duration startUp = contender.cpu();
    while (contender.cpu().minus(startUp).compareTo(WARM_UP) < 0) {
      discard(contender.make(large));
    }
    var extra = new Rounds();
    Path table = null;
    for (int round = 1; round <= rounds; round++) {
      discard(table);
      Duration before = contender.cpu();
      Path smallTable = contender.make(small);
      double forSmall = Scenario.seconds(contender.cpu().minus(before));
      table = contender.make(large);
      double forLarge = Scenario.seconds(contender.cpu().minus(before)) - forSmall;
      discard(smallTable);
      Scenario.tell(
          "%s, round %d: %.1f and %.1f CPU-seconds", engine.label, round, forSmall, forLarge);
      extra.add(forLarge - forSmall);
    }
    return new Entry(engine, Scenario.seconds(startUp), extra, table);
  }

  /** Its {@code _SUCCESS} stays, or the watcher would set about a repair. */
  private static void discard(@Nullable Path table) throws IOException {
    for (Path file : table == null ? List.<Path>of() : RawFolders.files(table)) {
      Files.delete(file);
    }
  }

  int files() throws IOException {
    return RawFolders.files(table).size();
  }

  long bytes() throws IOException {
    return RawFolders.files(table).stream().mapToLong(file -> file.toFile().length()).sum();
  }
}
