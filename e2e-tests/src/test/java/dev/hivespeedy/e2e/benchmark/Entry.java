package dev.hivespeedy.e2e.benchmark;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** One engine in the comparison: what its process has spent, in CPU-seconds, and what it made. */
final class Entry {
  /** By then, the JVM has compiled what is hot. */
  private static final Duration WARM_UP = Duration.ofSeconds(20);

  final Engine engine;

  /** From its launch to the end of its first, small table. */
  final double startUp;

  /** What the large table cost more than the small one. */
  final Rounds extra = new Rounds();

  private final Contender contender;
  private final Path small;
  private final Path large;
  private Path table;

  /** Takes a contender that has just started, and warms it up. */
  Entry(Engine engine, Contender contender, Path small, Path large) throws Exception {
    this.engine = engine;
    this.contender = contender;
    this.small = small;
    this.large = large;
    table = contender.make(small);
    startUp = Scenario.seconds(contender.cpu());
    double spent = 0;
    while (spent < WARM_UP.toSeconds()) {
      spent += make(large);
    }
  }

  void playRound() throws Exception {
    double forSmall = make(small);
    double forLarge = make(large);
    Scenario.tell("%s: %.1f and %.1f CPU-seconds", engine.label, forSmall, forLarge);
    extra.add(forLarge - forSmall);
  }

  private double make(Path raw) throws Exception {
    // A _SUCCESS stays, or the watcher would set about a repair.
    for (Path file : RawFolders.files(table)) {
      Files.delete(file);
    }
    Duration before = contender.cpu();
    table = contender.make(raw);
    return Scenario.seconds(contender.cpu().minus(before));
  }

  /** The last one, which is large. */
  Path table() {
    return table;
  }

  int files() throws IOException {
    return RawFolders.files(table).size();
  }

  long bytes() throws IOException {
    return RawFolders.files(table).stream().mapToLong(file -> file.toFile().length()).sum();
  }
}
