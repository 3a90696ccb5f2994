package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.simulation.RawLogs.Kind;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A bucket's lifecycle rule deletes what it must not. */
class LifecycleRuleTest extends Scenario {
  private static final Period NEXT_DAY = Period.parse("2021-05-30");
  private static final String WORK = World.TABLE + "_speedy/";
  private static final String RECORDS = World.LEDGER + "periods/" + DAY + "/";

  /** Long enough for every process to have listed the ledger. */
  private static final Duration UNTIL_NOTICED = Duration.ofMinutes(7);

  private final List<String> oldestFirst = new ArrayList<>();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anyOneFileMayBeDeleted(boolean restart) {
    forEveryFile(file -> world.bucket.delete(oldestFirst.get(file)), restart);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void allFilesUpToAnyAgeMayBeDeleted(boolean restart) {
    forEveryFile(file -> oldestFirst.subList(0, file + 1).forEach(world.bucket::delete), restart);
  }

  @Test
  void anyOneFileMayBeGarbled() {
    forEveryFile(
        file -> {
          String key = oldestFirst.get(file);
          if (key.contains(DAY.toString())) {
            world.bucket.put(key, "{\"formatVersion\":1,\"record\":[".getBytes(UTF_8));
          }
        },
        true);
  }

  @Test
  void aLostRecordIsNamedAndRestoringItReleasesThePeriod() {
    upload("a");
    awaitRevision(1);
    String key = RECORDS + "commits/000001.json";
    byte[] backup = world.bucket.get(key).bytes();
    world.bucket.delete(key);

    assertThat(awaitHeld(HoldReason.DAMAGED_LEDGER)).contains(key, "lifecycle", "replaceForeign");
    world.runFor(UNTIL_NOTICED);
    assertThat(isMarked()).isTrue();

    upload("b");
    world.bucket.put(key, backup);
    awaitRevision(2);
  }

  @Test
  void anOldPeriodWhoseRecordsHaveExpiredIsLeftAlone() {
    expireTheLedgerAndARawFile();

    world.runFor(A_WHILE);

    assertThat(world.status(DAY)).isEmpty();
    assertThat(isMarked()).isTrue();
  }

  @Test
  void aStandingRebuildDoesNotLoseItsRows() {
    expireTheLedgerAndARawFile();

    world.settings.rebuild(DAY, DAY, true, false);

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains("counts 2 raw files, but only 1");
  }

  private void expireTheLedgerAndARawFile() {
    upload("a");
    upload("b");
    awaitRevision(1);
    world.killAll();
    world.pass(Settings.HORIZON.plusSeconds(60));
    world.bucket.keys(WORK).forEach(world.bucket::delete);
    world.checkpoints.clear();
    delete("a");
  }

  /** The period has two revisions and a Held late build, so there are files of every kind. */
  private void forEveryFile(IntConsumer harm, boolean restart) {
    int file = 0;
    do {
      world.close();
      world = new World(1, Bucket.Quirks.AWS);
      writeFilesOfEveryKind();
      harm.accept(file);
      if (restart) {
        world.killAll();
      }
      try {
        assertRecovery();
      } catch (AssertionError e) {
        throw new AssertionError(
            "After harm to " + oldestFirst.get(file) + ": " + e.getMessage(), e);
      }
    } while (++file < oldestFirst.size());
    assertThat(file).isGreaterThan(20);
  }

  private void writeFilesOfEveryKind() {
    oldestFirst.clear();
    observe(
        call -> {
          if (call.writes() && call.key().startsWith(WORK) && !oldestFirst.contains(call.key())) {
            oldestFirst.add(call.key());
          }
        });
    upload("a");
    awaitRevision(1);
    upload("b");
    awaitRevision(2);
    upload(DAY, "c", Kind.WITH_REJECTS);
    upload(DAY, "d", Kind.WITH_REJECTS);
    awaitHeld(HoldReason.TOO_MANY_REJECTS);
    world.network = Network.SOUND;
    oldestFirst.removeIf(key -> world.bucket.get(key) == null);
  }

  /** The period goes on by itself, or is Held with a remedy that works. The next is unaffected. */
  private void assertRecovery() {
    if (world.bucket.keys(World.LEDGER + "builds/").isEmpty()) {
      world.bucket.uploads("").forEach(world.bucket::abort); // Nothing tells of them any more.
    }
    world.settings.badData(ANY_REJECTS);
    upload("e");
    upload(NEXT_DAY, "a", Kind.GOOD);
    world.runFor(UNTIL_NOTICED);
    world.pass(Duration.ofDays(1));
    awaitUpToDate(NEXT_DAY);

    if (status().state() == PeriodState.HELD) {
      assertThat(status().reason()).contains("lifecycle rules", "replaceForeign");
      if (status().holdReason() == HoldReason.DAMAGED_LEDGER) {
        world.bucket.keys(RECORDS).forEach(world.bucket::delete);
      }
      world.settings.rebuild(DAY, DAY, true, false);
    }
    awaitUpToDate(DAY);
    world.runUntil("no hold", () -> status().state() == PeriodState.COMMITTED);
    world.pass(Duration.ofMinutes(10));
    world.runUntil("nothing being left behind", () -> world.leftovers().isEmpty());
  }
}
