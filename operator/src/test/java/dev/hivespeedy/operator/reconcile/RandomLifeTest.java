package dev.hivespeedy.operator.reconcile;

import static dev.hivespeedy.operator.desired.Job.CONVERT;
import static dev.hivespeedy.operator.desired.Job.INGEST;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.observed.ConditionType;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

/**
 * Edits, faults and the Flink operator's work in any order. Any pass may be an operator's first.
 */
class RandomLifeTest {
  private static final int SEEDS = 40;
  private static final int STEPS = 60;

  @Test
  void convertIsNeverOlderThanIngestAndAllEndsInTheNewestSpec() {
    for (int seed = 0; seed < SEEDS; seed++) {
      try {
        new Life(new Random(seed)).live();
      } catch (AssertionError e) {
        throw new AssertionError("Seed " + seed, e);
      }
    }
  }

  private static final class Life {
    private final Random random;
    private final World world = World.running();

    /** The version of the image that each job really runs. */
    private final Map<Job, Integer> running = new EnumMap<>(Map.of(CONVERT, 1, INGEST, 1));

    private int newest = 1;
    private boolean ownImage;
    private boolean suspended;

    Life(Random random) {
      this.random = random;
    }

    void live() {
      for (int step = 0; step < STEPS; step++) {
        act(random.nextBoolean() ? CONVERT : INGEST);
      }
      world.hasTurn = true;
      world.edit("suspend: false");
      for (int round = 0; round < 8; round++) {
        pass();
        deploy(CONVERT);
        deploy(INGEST);
      }
      assertThat(running).isEqualTo(Map.of(CONVERT, newest, INGEST, newest));
      assertThat(world.ready().getReason()).isEqualTo("Running");
      assertThat(world.condition(ConditionType.UP_TO_DATE).getReason()).isEqualTo("Current");
      assertThat(world.field(INGEST, "/spec/job/upgradeMode").asText()).isEqualTo("savepoint");
      assertThat(world.pass()).as("a write at rest").isFalse();
    }

    private void act(Job job) {
      switch (random.nextInt(14)) {
        case 0 -> newImage();
        case 1 ->
            world.edit(
                "flink: {%s: {parallelism: %d}}".formatted(job.word(), 1 + random.nextInt(3)));
        case 2 -> {
          suspended = !suspended && random.nextBoolean();
          world.edit("suspend: " + suspended);
        }
        case 3 -> world.hasTurn = random.nextBoolean();
        case 4 -> world.now = world.now.plus(Duration.ofMinutes(6));
        case 5 -> fail(job);
        case 6, 7, 8 -> deploy(job);
        default -> pass();
      }
    }

    private void newImage() {
      newest++;
      ownImage |= random.nextInt(4) == 0;
      if (ownImage) {
        world.edit("flink: {image: 'pipeline:%d'}".formatted(newest));
      } else {
        world.defaultImage = "pipeline:" + newest;
      }
    }

    private void fail(Job job) {
      if (running.containsKey(job)) {
        world.fail(job, random.nextBoolean() ? "Out of luck" : "Manual restore required");
      }
    }

    private void pass() {
      int passes = 0;
      while (world.pass()) {
        running.keySet().retainAll(world.deployments.keySet());
        assertThat(++passes).as("passes that answer their own writes").isLessThan(8);
        if (random.nextBoolean()) {
          return;
        }
      }
    }

    private void deploy(Job job) {
      if (!world.deployments.containsKey(job)) {
        return;
      }
      world.deploy(job);
      if (world.field(job, "/spec/job/state").asText().equals("suspended")) {
        running.remove(job);
      } else {
        running.put(
            job, Integer.valueOf(world.field(job, "/spec/image").asText().split(":", 2)[1]));
      }
      assertThat(running.getOrDefault(CONVERT, newest))
          .isGreaterThanOrEqualTo(running.getOrDefault(INGEST, 0));
    }
  }
}
