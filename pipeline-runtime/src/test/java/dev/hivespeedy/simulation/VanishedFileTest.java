package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.ingest.SimulatedIngest;
import dev.hivespeedy.simulation.Actor.Role;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A raw file is deleted after it was admitted and before it is read. */
class VanishedFileTest extends Scenario {
  private static final String KEY = RawLogs.folder(DAY) + "b";

  private Actor ingest;
  private RawLogs.Version version;
  private byte[] bytes;

  @BeforeEach
  void deleteItAsTheReaderAsksForIt() {
    world = new World(1, Bucket.Quirks.MINIO); // Where equal bytes keep their ETag.
    upload("a");
    upload("b");
    ingest = world.start(Role.INGEST);
    var missed = new AtomicBoolean();
    bytes = world.bucket.get(RawLogs.ROOT + KEY).bytes();
    version = world.raw.current(DAY).get(1);
    world.network =
        (from, call, effect) -> {
          if (call.is(Call.Kind.READ, RawLogs.ROOT + KEY) && !missed.getAndSet(true)) {
            delete("b");
          }
          effect.run();
        };
    runWithoutACheckpoint(Duration.ofSeconds(10));
    assertThat(missed).isTrue();
  }

  @Test
  void itIsNotOwed() {
    awaitRevision(1);

    assertThat(status().rawFiles()).isEqualTo(1);
  }

  /** The seal's listing takes it for admitted, since the log does not have its answer yet. */
  @Test
  void itIsOwedIfItIsBackWhenTheWaitEnds() {
    world.raw.restore(version, bytes);
    runWithoutACheckpoint(A_WHILE);

    awaitRevision(1);
    assertThat(status().rawFiles()).isEqualTo(2);
  }

  private void runWithoutACheckpoint(Duration time) {
    for (long second = 0; second < time.toSeconds(); second++) {
      world.pass(Duration.ofSeconds(1));
      ingest.run(program -> ((SimulatedIngest) program).planAndRead());
    }
  }
}
