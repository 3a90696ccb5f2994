package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.simulation.Actor.Role;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An exception in a task of the convert job concerns its period alone. */
class ConvertFailuresTest extends Scenario {
  private static final Period DAY_BEFORE = Period.parse("2021-05-28");
  private static final String CHUNKS = DAY + "/1/chunk-";
  private static final Supplier<RuntimeException> BUG = () -> new ArithmeticException("overflow");
  private static final Supplier<RuntimeException> OUTAGE =
      () -> new StoreException("The store answers 503.", null);

  private int failures;

  @BeforeEach
  void uploadTwoDays() {
    world.settings.startFrom(DAY_BEFORE);
    upload(DAY_BEFORE, "a", RawLogs.Kind.GOOD);
    upload("a");
  }

  @ParameterizedTest
  @CsvSource({"PUT, cannot convert, staged-", "READ, cannot join, chunk-"})
  void aBugHoldsItsPeriodAndTheJobGoesOnWithTheOthers(Call.Kind kind, String step, String input) {
    fail(kind, BUG);
    Actor job = world.start(Role.CONVERT);

    assertThat(awaitHeld(HoldReason.CONVERSION_FAILING))
        .contains(step, DAY + "/1/" + input, "ArithmeticException: overflow", "Upgrade", "rebuild");
    upload(DAY_BEFORE, "late", RawLogs.Kind.GOOD);
    awaitUpToDate(DAY_BEFORE);

    assertThat(job.isDead()).isFalse();
    assertThat(tableFiles()).isEmpty();
  }

  @Test
  void retriesBecomeRareAndARestartAfterAnUpgradeEndsTheHoldAtOnce() {
    fail(Call.Kind.PUT, BUG);
    awaitHeld(HoldReason.CONVERSION_FAILING);
    world.runFor(Duration.ofMinutes(20));
    failures = 0;
    world.runUntil("another retry", () -> failures > 0);
    failures = 0;
    world.runFor(Duration.ofMinutes(5));
    assertThat(failures).isZero();

    world.network = Network.SOUND;
    world.actors(Role.CONVERT).forEach(Actor::kill);
    Instant upgradedAt = world.now();
    awaitRevision(1);

    assertThat(world.now()).isBefore(upgradedAt.plusSeconds(60));
    assertThat(ledger().history().decidedBuilds()).as("builds, as none was dropped").isOne();
  }

  @Test
  void aRebuildEndsTheHold() {
    fail(Call.Kind.PUT, BUG);
    awaitHeld(HoldReason.CONVERSION_FAILING);

    world.settings.rebuild(DAY);

    awaitRevision(1);
  }

  @Test
  void aRunWithOnceEndsWithTheHoldAndTheNextTriesAgain() {
    world.pass(A_WHILE);
    fail(Call.Kind.PUT, BUG);
    world.runOnce();
    assertThat(status().holdReason()).isEqualTo(HoldReason.CONVERSION_FAILING);

    world.network = Network.SOUND;
    world.runOnce();

    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);
  }

  @Test
  void aStoreThatIsBrieflyAwayCausesNeitherAHoldNorARestart() {
    fail(Call.Kind.PUT, OUTAGE);
    Actor job = world.start(Role.CONVERT);
    world.runUntil("the first failure", () -> failures > 0);
    world.runFor(Duration.ofSeconds(100));

    world.network = Network.SOUND;
    awaitRevision(1);

    assertThat(job.isDead()).isFalse();
    assertThat(world.bucket.keys(World.LEDGER + "periods/" + DAY + "/notes/")).isEmpty();
  }

  @Test
  void aStoreThatKeepsFailingHoldsThePeriodUntilItIsBack() {
    fail(Call.Kind.PUT, OUTAGE);
    assertThat(awaitHeld(HoldReason.CONVERSION_FAILING)).contains("503", "Remove that cause");

    world.network = Network.SOUND;

    awaitRevision(1);
  }

  /** Makes each such call for a chunk of the day's first build throw. */
  private void fail(Call.Kind kind, Supplier<RuntimeException> fault) {
    world.network =
        (from, call, effect) -> {
          if (call.is(kind, CHUNKS)) {
            failures++;
            throw fault.get();
          }
          effect.run();
        };
  }
}
