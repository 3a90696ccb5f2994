package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.EmptyPeriodPolicy;
import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.simulation.Actor.Role;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.BadData;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.junit.jupiter.api.AfterEach;

/** A test that tells one story in a {@link World}, whose oracle checks the promises all along. */
abstract class Scenario {
  /** Long enough for anything that is going to happen. */
  static final Duration A_WHILE = Duration.ofMinutes(3);

  static final BadData ANY_REJECTS =
      Fixtures.badData(1, DamagedFilePolicy.HOLD, EmptyPeriodPolicy.HOLD);

  World world = new World(1, Bucket.Quirks.AWS);

  @AfterEach
  void stop() {
    world.close();
  }

  StoredFile upload(String name) {
    return upload(DAY, name, RawLogs.Kind.GOOD);
  }

  StoredFile upload(Period period, String name, RawLogs.Kind kind) {
    return world.raw.upload(RawLogs.folder(period) + name, kind);
  }

  void delete(String name) {
    world.raw.delete(RawLogs.folder(DAY) + name);
  }

  void refuse(Call.Kind kind, String folder) {
    world.network =
        (from, call, effect) -> {
          if (call.is(kind, folder)) {
            throw new StoreException.Refused("Denied: " + call, null);
          }
          effect.run();
        };
  }

  /** Tells of every call from now on, and disturbs none. */
  void observe(Consumer<Call> observer) {
    world.network =
        (from, call, effect) -> {
          observer.accept(call);
          effect.run();
        };
  }

  /**
   * As {@link #observe}, but tells only of what would be a request to S3. The simulated store lists
   * 8 keys at a time and deletes them singly, where S3 takes 1,000 at once.
   */
  void observeRequests(Consumer<Call> observer) {
    var last = new AtomicReference<List<Object>>();
    world.network =
        (from, call, effect) -> {
          boolean delete = call.kind() == Call.Kind.DELETE;
          List<Object> request = List.of(from, world.now(), delete ? call.kind() : call);
          boolean continued = request.equals(last.getAndSet(request));
          if (!continued || !(delete || call.kind() == Call.Kind.LIST)) {
            observer.accept(call);
          }
          effect.run();
        };
  }

  /**
   * Runs until a watcher is about to make such a call, and lets it go on after {@code meanwhile}.
   */
  void freezeAt(Predicate<Call> moment, Runnable meanwhile) {
    var frozen = new AtomicBoolean();
    world.network =
        (from, call, effect) -> {
          if (from.role() == Role.WATCHER && moment.test(call)) {
            world.network = Network.SOUND;
            frozen.set(true);
            meanwhile.run();
          }
          if (!from.isDead()) {
            effect.run();
          }
        };
    world.runUntil("the call to freeze at", frozen::get);
  }

  /** Repeats the step while no other process runs. */
  static void repeatUntil(Runnable step, BooleanSupplier condition) {
    for (int steps = 0; !condition.getAsBoolean(); steps++) {
      assertThat(steps).as("steps").isLessThan(10_000);
      step.run();
    }
  }

  PeriodStatus status() {
    return world.status(DAY).orElseThrow();
  }

  /** Its {@code _SUCCESS} stands over every raw file, as it is now. */
  void awaitUpToDate(Period period) {
    world.runUntil(period + " being up to date", world.oracle.of(period)::isUpToDate);
  }

  void awaitRevision(int revision) {
    world.runUntil(
        "revision " + revision,
        () ->
            world
                .status(DAY)
                .filter(day -> day.revision() == revision && day.state() == PeriodState.COMMITTED)
                .isPresent());
    assertThat(world.oracle.of(DAY).isUpToDate()).isTrue();
  }

  /** Gives the reason, in words. */
  String awaitHeld(HoldReason reason) {
    world.runUntil(
        "the hold " + reason,
        () -> world.status(DAY).filter(day -> day.holdReason() == reason).isPresent());
    return status().reason();
  }

  boolean isMarked() {
    return world.bucket.get(World.success(DAY)) != null;
  }

  List<String> tableFiles() {
    return world.bucket.keys(World.folder(DAY) + "action=");
  }

  PeriodLedger ledger() {
    return world.storage().ledger().period(DAY);
  }
}
