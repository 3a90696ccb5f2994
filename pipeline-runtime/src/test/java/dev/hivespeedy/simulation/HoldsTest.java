package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.EmptyPeriodPolicy;
import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.simulation.RawLogs.Kind;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** P7: a hold names its cause and its remedy, the remedy releases it, and other periods go on. */
class HoldsTest extends Scenario {
  private static final Period DAY_BEFORE = Period.parse("2021-05-28");

  @BeforeEach
  void uploadTwoDays() {
    world.settings.startFrom(DAY_BEFORE);
    upload(DAY_BEFORE, "a", Kind.GOOD);
  }

  @ParameterizedTest
  @CsvSource({
    "DAMAGED,      DAMAGED_FILE,        dt=2021-05-29/bad, Salvage,       true",
    "DAMAGED,      DAMAGED_FILE,        gzip,              Replace,       false",
    "WITH_REJECTS, TOO_MANY_REJECTS,    4 of,              speedy rejects, true",
    "WITH_REJECTS, TOO_MANY_REJECTS,    maxRejectedRatio,  correct,       false",
    "FLOOD,        TOO_MANY_PARTITIONS, values of action,  maxPartitions, true",
    "FLOOD,        TOO_MANY_PARTITIONS, more than 3,       correct,       false",
    "FLOOD,        TOO_MANY_PARTITIONS, dt=2021-05-29/bad, correct,       true"
  })
  void deletingOrReplacingABadFileReleasesItsPeriod(
      Kind kind, HoldReason reason, String cause, String remedy, boolean deleted) {
    upload("a");
    upload(DAY, "bad", kind);
    world.runFor(A_WHILE);

    assertThat(awaitHeld(reason)).contains(cause, remedy);
    assertThat(tableFiles()).isEmpty();
    awaitUpToDate(DAY_BEFORE);

    if (deleted) {
      delete("bad");
    } else {
      upload("bad");
    }
    awaitRevision(1);
  }

  @Test
  void raisingTheRatioReleasesTheSameBuild() {
    upload(DAY, "bad", Kind.WITH_REJECTS);
    awaitHeld(HoldReason.TOO_MANY_REJECTS);

    world.settings.badData(ANY_REJECTS);

    awaitRevision(1);
    assertThat(status().rejected()).isEqualTo(4);
    assertThat(ledger().history().decidedBuilds()).isEqualTo(1);
  }

  @Test
  void salvageTakesTheReadableRecords() {
    upload(DAY, "bad", Kind.DAMAGED);
    awaitHeld(HoldReason.DAMAGED_FILE);

    world.settings.badData(Fixtures.badData(0, DamagedFilePolicy.SALVAGE, EmptyPeriodPolicy.HOLD));

    awaitRevision(1);
  }

  @Test
  void raisingMaxPartitionsReleasesThePeriodAtTheNextStart() {
    upload(DAY, "many", Kind.FLOOD);
    awaitHeld(HoldReason.TOO_MANY_PARTITIONS);

    new User(world).raiseMaxPartitions();

    awaitRevision(1);
  }

  @Test
  void anEmptyPeriodIsHeldUntilAFileComes() {
    assertThat(awaitHeld(HoldReason.EMPTY_PERIOD)).contains("raw/dt=2021-05-29/", "emptyPeriod");

    upload("a");
    awaitRevision(1);
  }

  @Test
  void anEmptyPeriodMayBeCommitted() {
    awaitHeld(HoldReason.EMPTY_PERIOD);

    world.settings.badData(Fixtures.badData(0, DamagedFilePolicy.HOLD, EmptyPeriodPolicy.COMMIT));

    awaitRevision(1);
    assertThat(status().rows()).isZero();
  }

  @Test
  void rawFilesThatExpireDuringAHoldAreStillOwed() {
    upload("a");
    upload("b");
    upload(DAY, "bad", Kind.DAMAGED);
    world.runFor(A_WHILE);
    awaitHeld(HoldReason.DAMAGED_FILE);

    delete("a");
    world.runFor(A_WHILE);
    delete("bad");

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains("dt=2021-05-29/a, now gone");
    upload("a");
    awaitRevision(1);
  }

  @Test
  void aRebuildTakesAPeriodOverFromTheOldJob() {
    upload("a");
    String old = World.folder(DAY) + "action=a0/000000_0";
    world.bucket.put(old, new byte[1]);
    world.bucket.put(World.success(DAY), new byte[0]);
    assertThat(awaitHeld(HoldReason.FOREIGN_FILES)).contains(old, "replaceForeign");

    world.settings.rebuild(DAY);
    world.runFor(A_WHILE);
    assertThat(tableFiles()).containsExactly(old);

    world.settings.rebuild(DAY, DAY, true, false);
    awaitRevision(1);
    assertThat(tableFiles()).doesNotContain(old);
  }

  @Test
  void aForeignMarkerThatComesDuringACommitIsNotOverwritten() {
    upload("a");
    world.network =
        (from, call, effect) -> {
          if (call.is(Call.Kind.COMPLETE, World.folder(DAY) + "action=")) {
            world.bucket.put(World.success(DAY), new byte[0]);
          }
          effect.run();
        };

    assertThat(awaitHeld(HoldReason.FOREIGN_FILES)).contains(World.success(DAY));
    assertThat(world.bucket.get(World.success(DAY)).bytes()).isEmpty();
  }

  @Test
  void aSourceFolderThatCannotBeListedHoldsItsPeriodAlone() {
    upload("a");
    refuse(Call.Kind.LIST, RawLogs.ROOT + RawLogs.folder(DAY));

    assertThat(awaitHeld(HoldReason.UNREADABLE_SOURCE)).contains("Denied: LIST raw/dt=2021-05-29/");
    awaitUpToDate(DAY_BEFORE);
    world.runFor(A_WHILE);
    assertThat(status().holdReason()).isEqualTo(HoldReason.UNREADABLE_SOURCE);

    world.network = Network.SOUND;
    awaitRevision(1);
  }

  @Test
  void aTableFolderThatCannotBeWrittenHoldsItsPeriodAlone() {
    upload("a");
    refuse(Call.Kind.BEGIN, World.folder(DAY));

    assertThat(awaitHeld(HoldReason.BUILDS_FAILING)).contains("Denied: BEGIN table/dt=2021-05-29/");
    awaitUpToDate(DAY_BEFORE);

    world.network = Network.SOUND;
    awaitRevision(1);
  }

  @Test
  void aLateBuildThatKeepsFailingStaysHeldBetweenItsAttempts() {
    upload("a");
    awaitRevision(1);
    world.settings.batchInterval(Duration.ofMinutes(1));
    refuse(Call.Kind.BEGIN, World.folder(DAY));
    upload("b");
    awaitHeld(HoldReason.BUILDS_FAILING);

    world.runFor(Duration.ofSeconds(30));

    assertThat(status().holdReason()).isEqualTo(HoldReason.BUILDS_FAILING);
  }

  @Test
  void aCommitThatTheStoreRefusesIsHeldAndThenRolledForward() {
    upload("a");
    world.pass(A_WHILE);
    refuse(Call.Kind.COMPLETE, World.folder(DAY));

    world.runOnce();
    assertThat(status().holdReason()).isEqualTo(HoldReason.UNWRITABLE_TABLE);
    assertThat(status().reason()).contains("Denied: COMPLETE table/dt=2021-05-29/");

    world.network = Network.SOUND;
    world.runOnce();
    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);
  }

  @Test
  void noFileIsExcusedWhenAllHaveTooManyRejects() {
    upload(DAY, "a", Kind.WITH_REJECTS);
    upload(DAY, "b", Kind.WITH_REJECTS);
    awaitHeld(HoldReason.TOO_MANY_REJECTS);
    delete("a");
    world.runFor(A_WHILE);

    world.settings.badData(ANY_REJECTS);

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains("dt=2021-05-29/a, now gone");
  }

  @Test
  void lateFilesWithNoRejectAreNotHeldForEarlierOnes() {
    world.settings.badData(ANY_REJECTS);
    upload(DAY, "a", Kind.WITH_REJECTS);
    awaitRevision(1);

    world.settings.badData(Fixtures.badData(0, DamagedFilePolicy.HOLD, EmptyPeriodPolicy.HOLD));
    upload("b");

    awaitRevision(2);
  }

  @Test
  void theOldJobsFilesAreNotReplacedByNothing() {
    String old = World.folder(DAY) + "action=a0/000000_0";
    world.bucket.put(old, new byte[1]);
    world.settings.badData(Fixtures.badData(0, DamagedFilePolicy.HOLD, EmptyPeriodPolicy.COMMIT));
    world.settings.rebuild(DAY, DAY, true, false);

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains("nothing would replace", old);
  }

  @Test
  void aBuildFromTheWrongSourceIsNotCommittedByTheEditThatCorrectsIt() {
    upload("a");
    Table.Source right = world.settings.get().source();
    world.settings.source(Settings.sourceAt("day={yyyy-MM-dd}/"));
    awaitHeld(HoldReason.EMPTY_PERIOD);

    world.settings.source(right);
    world.settings.badData(Fixtures.badData(0, DamagedFilePolicy.HOLD, EmptyPeriodPolicy.COMMIT));
    world.runOnce();

    awaitRevision(1);
  }
}
