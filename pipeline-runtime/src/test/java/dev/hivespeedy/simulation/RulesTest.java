package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.simulation.Actor.Role;
import dev.hivespeedy.simulation.Call.Kind;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Upload;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** For each rule of the commit protocol, the order of events that goes wrong without it. */
class RulesTest extends Scenario {
  @Test
  void theOutcomesGate() {
    upload("a");
    awaitRevision(1);
    upload("b");

    freezeAt(
        call -> call.is(Kind.COMPLETE, "speedy-b2"),
        () -> {
          upload("c");
          world.runFor(A_WHILE);
          world.start(Role.WATCHER);
          awaitRevision(3);
        });

    assertThat(status().rawFiles()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theMarkersRecord(int writeOfTheMarker) {
    upload("a");
    var writes = new AtomicInteger();

    freezeAt(
        call ->
            call.writes()
                && call.key().endsWith("_SUCCESS")
                && writes.incrementAndGet() == writeOfTheMarker,
        () -> {
          Actor other = world.start(Role.WATCHER);
          awaitRevision(1);
          world.settings.rebuild(DAY);
          freezeAt(call -> call.is(Kind.DELETE, "speedy-b1"), other::kill);
        });

    assertThat(tableFiles())
        .anyMatch(key -> key.contains("-b1-"))
        .anyMatch(key -> key.contains("-b2-"));
    assertThat(isMarked()).isFalse();
    awaitRevision(2);
  }

  /** On AWS the delete would defeat the upload by itself. */
  @Test
  void abortBeforeDelete() {
    world = new World(1, Bucket.Quirks.MINIO);
    upload("a");

    freezeAt(
        call -> call.is(Kind.COMPLETE, "speedy-b1"),
        () -> {
          // For the other watcher, completing has no effect, and clean-up fails.
          world.network =
              (from, call, effect) -> {
                if (call.is(Kind.LIST, World.STAGING)) {
                  throw new StoreException("No reply", null);
                }
                if (!call.is(Kind.COMPLETE, "speedy-b1")) {
                  effect.run();
                }
              };
          world.start(Role.WATCHER);
          awaitRevision(1);
        });

    assertThat(tableFiles()).isNotEmpty().allMatch(key -> key.contains("-b2-"));
  }

  @Test
  void theBoundOnCleanUp() {
    upload("a");
    List<Upload> prepared = new ArrayList<>();

    freezeAt(
        call -> call.is(Kind.LIST, World.STAGING),
        () -> {
          upload("b");
          world.runUntil("the next build being prepared", this::isPrepared);
          prepared.addAll(world.bucket.uploads(World.folder(DAY)));
        });

    assertThat(prepared).isNotEmpty().allMatch(world.bucket::isOpen);
    awaitRevision(2);
    assertThat(ledger().history().decidedBuilds()).isEqualTo(2);
  }

  @Test
  void rememberingFilesUntilTheCommit() {
    StoredFile file = upload("a");

    freezeAt(
        call -> call.is(Kind.PUT, "/commits/"),
        () -> {
          world.runFor(A_WHILE);
          world.notify(file);
          world.runFor(A_WHILE);
        });

    world.notify(file);
    world.runFor(A_WHILE);
    assertThat(status().revision()).isEqualTo(1);
    assertThat(ledger().nextBuild().number()).isEqualTo(2);
    assertThat(ledger().live()).isEmpty();
  }

  @Test
  void oneLiveBuild() {
    upload("a");
    awaitRevision(1);
    upload("b");

    freezeAt(
        call -> call.is(Kind.PUT, "/commits/"),
        () -> {
          upload("c");
          world.runFor(A_WHILE);
          assertThat(undecidedBuilds()).containsExactly(2);
          world.settings.rebuild(DAY);
          world.runFor(A_WHILE);
          assertThat(undecidedBuilds()).containsExactly(3);
        });

    awaitRevision(2);
    assertThat(tableFiles()).allMatch(key -> key.contains("-b3-"));
  }

  @Test
  void aDecisionIsNeverAppliedToALaterBuild() {
    upload(DAY, "a", RawLogs.Kind.WITH_REJECTS);
    awaitHeld(HoldReason.TOO_MANY_REJECTS);
    world.settings.badData(ANY_REJECTS);

    freezeAt(
        Call::writes,
        () -> {
          Actor other = world.start(Role.WATCHER);
          awaitRevision(1);
          other.kill();
          upload("b");
          world.runUntil("the next build", () -> ledger().live().isPresent());
        });

    assertThat(world.bucket.keys(World.LEDGER + "builds/" + DAY + ".2/work/")).isEmpty();
    awaitRevision(2);
  }

  @Test
  void aWatcherThatHasFallenBehindDoesNotCallOurOwnFilesForeign() {
    upload("a");

    freezeAt(
        call -> call.is(Kind.LIST, World.folder(DAY)),
        () -> {
          world.start(Role.WATCHER);
          awaitRevision(1);
        });

    assertThat(world.bucket.keys(World.LEDGER + "periods/" + DAY + "/notes/")).isEmpty();
  }

  private boolean isPrepared() {
    return ledger().live().filter(LiveBuild::isPrepared).isPresent();
  }

  private List<Integer> undecidedBuilds() {
    int decided = ledger().history().decidedBuilds();
    return world.storage().ledger().builds().stream()
        .filter(build -> build.period().equals(DAY) && build.number() > decided)
        .map(BuildId::number)
        .toList();
  }
}
