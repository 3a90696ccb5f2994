package dev.hivespeedy.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.store.Parallel;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** {@code -Dspeedy.seeds=100000} runs more seeds, and {@code -Dspeedy.seed=N} tells one's story. */
class SimulationTest {
  @Test
  void thePromisesHoldAndEveryPeriodEndsWell() {
    Long only = Long.getLong("speedy.seed");
    if (only != null) {
      Simulation.run(only, System.out::println);
      return;
    }
    long first = Long.getLong("speedy.firstSeed", 1);
    Parallel.CORES.forEach(
        LongStream.range(first, first + Long.getLong("speedy.seeds", 2_000)).boxed().toList(),
        SimulationTest::run);
  }

  @Test
  void aSeedAlwaysTellsTheSameStory() {
    for (long seed = 1; seed <= 20; seed++) {
      assertThat(story(seed)).as("seed %d", seed).isNotEmpty().isEqualTo(story(seed));
    }
  }

  private static void run(long seed) {
    try {
      Simulation.run(seed, null);
    } catch (AssertionError | RuntimeException e) {
      throw new AssertionError(
          "Seed %d failed: %s%nSee it with ./test -pl pipeline-runtime -am -Dtest=SimulationTest -Dspeedy.seed=%1$d"
              .formatted(seed, e.getMessage()),
          e);
    }
  }

  private static List<String> story(long seed) {
    List<String> events = new ArrayList<>();
    Simulation.run(seed, events::add);
    return events;
  }
}
