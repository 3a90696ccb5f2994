package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.store.StoredFile;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What becomes of raw files that arrive, change or go after their period is committed. */
class LateFilesTest extends Scenario {
  @BeforeEach
  void commitTheDay() {
    upload("a");
    awaitRevision(1);
  }

  @Test
  void lateFilesOfOneBatchAreAppendedAsOneRevision() {
    List<String> before = tableFiles();

    world.notify(upload("b"));
    world.round();
    world.notify(upload("c"));

    awaitRevision(2);
    assertThat(status().rawFiles()).isEqualTo(3);
    assertThat(tableFiles()).containsAll(before);
  }

  @Test
  void underHoldTheyAreCountedUntilThePolicyChanges() {
    world.settings.lateFiles(LatePolicy.HOLD, Duration.ZERO);
    List<String> before = tableFiles();
    upload("b");
    upload("c");
    world.runFor(A_WHILE);

    assertThat(status())
        .extracting("state", "heldLateFiles")
        .containsExactly(PeriodState.COMMITTED, 2L);
    assertThat(tableFiles()).isEqualTo(before);

    world.settings.lateFiles(LatePolicy.APPEND, Duration.ZERO);
    awaitRevision(2);
    assertThat(status().heldLateFiles()).isZero();
  }

  @Test
  void onlyAnOverwriteWithOtherContentRebuilds() {
    world.raw.repeat(RawLogs.folder(DAY) + "a");
    world.runFor(A_WHILE);
    assertThat(status().revision()).isEqualTo(1);

    upload("a");
    awaitRevision(2);
  }

  @Test
  void endlessOverwritesDoNotStarveThePeriod() {
    upload("b");

    world.runUntil(
        "a revision with the late file",
        () -> {
          world.notify(upload("a"));
          return status().rawFiles() == 2;
        });

    assertThat(status().revision()).isEqualTo(2);
  }

  @Test
  void theRowsOfADeletedFileStayUntilARebuildAllowsTheirLoss() {
    upload("b");
    awaitRevision(2);
    delete("a");
    world.settings.rebuild(DAY);

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains("dt=2021-05-29/a", "allowMissing");
    assertThat(status().rawFiles()).isEqualTo(2);
    assertThat(isMarked()).isTrue();

    world.settings.rebuild(DAY, DAY, false, true);
    awaitRevision(3);
    assertThat(status().rawFiles()).isEqualTo(1);
  }

  @Test
  void aDeletedMarkerIsPutBack() {
    world.bucket.delete(World.success(DAY));

    awaitUpToDate(DAY);
    assertThat(status().revision()).isEqualTo(1);
  }

  @Test
  void aLateFileIsHeldOverAGapUntilARebuildRestoresThePeriod() {
    String lost = tableFiles().get(0);
    world.bucket.delete(World.success(DAY));
    world.bucket.delete(lost);
    upload("b");
    world.runFor(A_WHILE);

    assertThat(awaitHeld(HoldReason.MISSING_TABLE_FILES)).contains(lost, "rebuild");
    assertThat(isMarked()).isFalse();

    world.settings.rebuild(DAY);
    awaitRevision(2);
  }

  @Test
  void aHoldThatOutlastsTheHorizonIsStillReleasedByItsRemedy() {
    upload(DAY, "b", RawLogs.Kind.DAMAGED);
    awaitHeld(HoldReason.DAMAGED_FILE);
    world.pass(Settings.HORIZON);
    world.runFor(A_WHILE);

    upload("b");

    awaitRevision(2);
  }

  @Test
  void sweepsOfASettledPeriodReadItsReceiptsOnlyWhenSomethingHasChanged() {
    world.runFor(A_WHILE);
    List<Call> calls = new ArrayList<>();
    observe(calls::add);

    world.runFor(A_WHILE);
    assertThat(calls)
        .anyMatch(call -> call.is(Call.Kind.LIST, RawLogs.ROOT + RawLogs.folder(DAY)))
        .noneMatch(call -> call.is(Call.Kind.READ, "/receipts/"));

    world.raw.repeat(RawLogs.folder(DAY) + "a");
    world.runFor(A_WHILE);
    assertThat(calls).anyMatch(call -> call.is(Call.Kind.READ, "/receipts/"));
  }

  @Test
  void beyondTheHorizonThePeriodIsLeftAloneAndLateFilesAreOnlyCounted() {
    StoredFile covered = world.raw.notifications().get(0);
    world.pass(Settings.HORIZON);
    world.runFor(A_WHILE);
    List<String> before = tableFiles();

    world.bucket.delete(World.success(DAY));
    StoredFile late = upload("b");
    List.of(covered, late, late).forEach(world::notify);
    world.runFor(A_WHILE);

    assertThat(status()).extracting("revision", "heldLateFiles").containsExactly(1, 1L);
    assertThat(tableFiles()).isEqualTo(before);
    assertThat(isMarked()).isFalse();

    world.settings.rebuild(DAY);
    awaitRevision(2);
  }
}
