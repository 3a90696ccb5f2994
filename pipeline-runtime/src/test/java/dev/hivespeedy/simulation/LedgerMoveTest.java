package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.cli.verify.Audit;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.move.LedgerMove;
import dev.hivespeedy.simulation.Actor.Role;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The move of an Iceberg table's ledger out of the table's location. */
class LedgerMoveTest extends Scenario {
  private static final String SAVEPOINT = "_speedy/flink/ingest/savepoints/savepoint-1/_metadata";

  @BeforeEach
  void commitTheDayInTheOldLayout() {
    world.close();
    world = new World(1, Bucket.Quirks.AWS, Variant.ICEBERG_MOVED);
    world.settings.badData(ANY_REJECTS);
    upload(DAY, "a", RawLogs.Kind.WITH_REJECTS);
    awaitRevision(1);
    world.bucket.put(World.TABLE + SAVEPOINT, new byte[] {1});
  }

  /** Each write is a step, so the move is killed before and after every one. */
  @Test
  void aMoveThatIsKilledAtAnyStepEndsLikeOneThatIsNot() {
    stopWithALateBuildPrepared();
    int steps = moveUntil(Integer.MAX_VALUE);
    Map<String, Integer> expected = sizes();
    assertThat(steps).isGreaterThan(20);

    for (int survived = 0; survived < steps; survived++) {
      commitTheDayInTheOldLayout();
      stopWithALateBuildPrepared();
      moveUntil(survived);
      moveUntil(Integer.MAX_VALUE);

      assertThat(sizes()).as("killed after %d writes", survived).isEqualTo(expected);
      world.removeOrphanFiles();
      awaitRevision(2);
      assertThat(ledger().history().decidedBuilds()).as("the prepared build is kept").isEqualTo(2);
      assertVerifies(world.storage());
    }
  }

  @Test
  void onlyFencedRecordsAndFlinksStateStayInTheLocation() {
    world.killAll();
    world.upgrade();
    move().run(world.now());

    assertThat(world.bucket.keys(World.TABLE + "_speedy/"))
        .filteredOn(key -> !key.startsWith(World.LEDGER + "periods/" + DAY))
        .containsExactlyInAnyOrder(
            World.TABLE + SAVEPOINT,
            World.TABLE + "_speedy/put-if-absent",
            World.LEDGER + "epochs/000001.json",
            World.LEDGER + "epochs/000002.json");
    assertThat(world.bucket.keys(World.WORK))
        .contains(World.WORK + SAVEPOINT, World.lastingSuccess(DAY));
  }

  @ParameterizedTest
  @CsvSource({
    "PUT, commits/000002",
    "COMPLETE, speedy-b2",
    "PUT, markers/000002",
    "PUT, .metadata.json",
    "COMPLETE, _SUCCESS",
    "PUT, outcomes/000002"
  })
  void anOldWatcherThatWakesAfterTheMoveAndLaterCommitsAddsNothing(Call.Kind kind, String key) {
    upload("b");
    freezeAt(
        call -> call.is(kind, key),
        () -> {
          world.upgrade();
          world.actors().stream().filter(actor -> !actor.isBusy()).forEach(Actor::kill);
          move().run(world.now());
          world.start(Role.WATCHER);
          awaitUpToDate(DAY);
          upload("c");
          awaitUpToDate(DAY);
        });
    List<String> files = world.lake.files();
    world.runFor(A_WHILE);

    assertThat(world.lake.files()).isEqualTo(files);
    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);
    assertVerifies(world.storage());
  }

  @Test
  void commandsThatOnlyReadFindTheLedgerBeforeTheMoveAndNameOneThatIsHalfDone() {
    world.killAll();
    world.upgrade();
    assertVerifies(move().forReading());

    moveUntil(5);

    assertThatThrownBy(move()::forReading).hasMessageContaining("is being moved to");
  }

  @Test
  void withoutRightsOnTheWorkLocationTheOldLedgerIsLeftAsItIs() {
    world.killAll();
    world.upgrade();
    Map<String, Integer> before = sizes();
    refuse(Call.Kind.PUT, World.WORK);
    PipelineStores refused = world.storage(world.start(Role.INGEST));

    assertThatThrownBy(() -> new LedgerMove(world.settings.get(), refused).run(world.now()))
        .hasMessageContainingAll("s3://bucket/_speedy/table", "needs the same rights");
    assertThat(sizes()).isEqualTo(before);
  }

  private void stopWithALateBuildPrepared() {
    upload("b");
    freezeAt(call -> call.is(Call.Kind.PUT, "commits/000002"), world::killAll);
    world.upgrade();
  }

  /** Runs a move that is killed once it has made this many writes. Gives how many it made. */
  private int moveUntil(int writes) {
    var made = new AtomicInteger();
    world.network =
        (from, call, effect) -> {
          if (call.writes() && made.getAndIncrement() == writes) {
            throw new Actor.Killed();
          }
          effect.run();
        };
    Actor mover = world.start(Role.INGEST);
    try {
      new LedgerMove(world.settings.get(), world.storage(mover)).run(world.now());
    } catch (Actor.Killed e) {
      // The next move goes on from here.
    }
    mover.kill();
    world.network = Network.SOUND;
    return made.get();
  }

  private LedgerMove move() {
    return new LedgerMove(world.settings.get(), world.storage());
  }

  /** Of the files that the move may touch. Iceberg's own have random names. */
  private Map<String, Integer> sizes() {
    Map<String, Integer> sizes = new TreeMap<>();
    world.bucket.keys("").stream()
        .filter(key -> !key.contains("/metadata/"))
        .forEach(key -> sizes.put(key, world.bucket.get(key).bytes().length));
    return sizes;
  }

  private void assertVerifies(PipelineStores storage) {
    assertThat(new Audit(world.settings.get(), storage, DAY).run().differences()).isEmpty();
  }
}
