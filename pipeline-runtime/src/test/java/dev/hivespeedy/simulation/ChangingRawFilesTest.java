package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.ingest.SimulatedIngest.Checkpoint;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.simulation.Actor.Role;
import dev.hivespeedy.store.StoredFile;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Raw files that are renamed, merged or deleted. The oracle checks all along that no row is
 * doubled.
 */
class ChangingRawFilesTest extends Scenario {
  private static final String A = RawLogs.folder(DAY) + "a";
  private static final String B = RawLogs.folder(DAY) + "b";

  @Test
  void aFileThatIsGoneWhenTheWaitEndsIsNotInTheFirstCommit() {
    uploadAndRead("a", "b");
    delete("a");
    awaitRevision(1);
    assertThat(status().rawFiles()).isEqualTo(1);
    assertThat(status().rows()).isEqualTo(world.raw.current(DAY).get(0).rows());
  }

  @Test
  void filesThatGoJustBeforeTheWaitEndsAreAllLeftOutWithoutAHold() {
    world.settings.batchInterval(Duration.ofMinutes(10));
    uploadAndRead("a", "b", "c");
    delete("a");
    world.runFor(Duration.ofSeconds(20));
    world.pass(Duration.between(world.now(), world.settings.get().waitEnd(DAY)).minusMillis(1));
    delete("b");
    world.pass(Duration.ofMillis(1));
    awaitRevision(1);
    assertThat(status().rawFiles()).isEqualTo(1);
  }

  @Test
  void filesThatAreMergedBeforeTheWaitEndsAreInTheTableOnce() {
    uploadAndRead("a", "b");
    world.notify(world.raw.merge(List.of(A, B)));
    awaitRevision(1);
    assertThat(status().rawFiles()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRenameBeforeTheWaitEndsCostsNoSecondBuildIfItKeepsTheEtag(boolean keepsEtag) {
    world = new World(1, keepsEtag ? Bucket.Quirks.MINIO : Bucket.Quirks.AWS);
    uploadAndRead("a", "b");
    world.notify(world.raw.rename(A, false));
    awaitRevision(1);
    assertThat(status().rawFiles()).isEqualTo(2);
    assertThat(ledger().history().decidedBuilds()).isEqualTo(keepsEtag ? 1 : 2);
  }

  @Test
  void aRenameAfterTheCommitChangesNothingAndARebuildMissesNothing() {
    commit("a", "b");
    world.notify(world.raw.rename(A, false));
    world.runFor(A_WHILE);
    assertThat(ledger().history().decidedBuilds()).isEqualTo(1);
    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);

    world.settings.rebuild(DAY, DAY, false, false);
    awaitRevision(2);
  }

  @Test
  void aCopyThatWasCommittedIsTakenOutWhenTheOldNameGoes() {
    commit("a", "b");
    long rows = status().rows();
    world.raw.rename(A, true);
    world.runUntil("the copy's commit", () -> status().rows() > rows);

    world.raw.removeExtraObjects();
    awaitRevision(3);
    assertThat(status().rows()).isEqualTo(rows);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aRenameThatStraddlesTheWaitsEndIsNeverCommittedTwice(boolean keepsEtag) {
    world = new World(1, keepsEtag ? Bucket.Quirks.MINIO : Bucket.Quirks.AWS);
    uploadAndRead("a", "b");
    world.pass(Duration.between(world.now(), world.settings.get().waitEnd(DAY)));
    world.raw.rename(A, true);
    letTheWatcherJudgeThePreparedBuild();
    assertThat(isMarked()).isFalse();

    world.raw.removeExtraObjects();
    awaitRevision(1);

    assertThat(status().rawFiles()).isEqualTo(2);
  }

  @Test
  void aRenameThatIsHalfDoneAtABackfillsFirstCommitIsNotCommittedTwice() {
    upload("a");
    world.pass(Duration.ofHours(1));
    world.raw.rename(A, true);
    letTheWatcherJudgeThePreparedBuild();
    assertThat(isMarked()).isFalse();

    world.raw.removeExtraObjects();

    awaitRevision(1);
    assertThat(status().rawFiles()).isEqualTo(1);
  }

  @Test
  void aBackfillDoesNotWaitForEqualFilesThatAreOld() {
    upload("a");
    world.raw.rename(A, true);
    world.pass(Duration.ofHours(1));
    Instant start = world.now();

    world.runUntil("the commit", this::isMarked);

    assertThat(world.now()).isBefore(start.plusSeconds(30));
    assertThat(status().rawFiles()).isEqualTo(2);
  }

  @Test
  void oneOfTwoEqualFilesThatGoesDuringAnOutageAcrossTheWaitsEndIsStillRequired() {
    upload("a");
    world.raw.rename(A, true);
    awaitReceipts(2);
    world.pass(Duration.ofHours(1));

    world.raw.removeExtraObjects();

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains(A);
    assertThat(isMarked()).isFalse();
  }

  @Test
  void aFileWithinMaxPartitionsIsStillRequiredAfterAHoldForTooMany() {
    upload("a");
    upload("b");
    upload(DAY, "many", RawLogs.Kind.FLOOD);
    world.pass(Duration.ofHours(1));
    awaitHeld(HoldReason.TOO_MANY_PARTITIONS);
    awaitReceipts(3);

    delete("a");
    delete("many");

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains(A + ",");
  }

  @Test
  void filesThatMostlyHaveTooManyPartitionsStayRequired() {
    upload("small");
    upload(DAY, "a", RawLogs.Kind.FLOOD);
    upload(DAY, "b", RawLogs.Kind.FLOOD);
    world.pass(Duration.ofHours(1));
    awaitHeld(HoldReason.TOO_MANY_PARTITIONS);
    awaitReceipts(3);

    delete("a");
    delete("b");

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains(A + " (and 1 more)");
  }

  @Test
  void aMergeThatDeletesItsPartsWhileTheyAreBeingReadIsHeld() {
    upload("a");
    upload("b");
    world.raw.mergeAndKeepParts(List.of(A, B));
    world.pass(Duration.ofHours(1));
    observe(
        call -> {
          if (call.is(Call.Kind.READ, RawLogs.ROOT + B)) {
            world.raw.removeExtraObjects();
          }
        });

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains(A);
    assertThat(isMarked()).isFalse();
  }

  @Test
  void aRenameThatStraddlesALateBuildsSealAddsNothing() {
    world.settings.batchInterval(Duration.ofSeconds(5));
    commit("a", "b");
    world.raw.rename(A, true);
    letTheWatcherJudgeThePreparedBuild();
    world.raw.removeExtraObjects();
    world.runFor(A_WHILE);

    awaitRevision(1);
    assertThat(ledger().live()).isEmpty();
  }

  /** To the pipeline, two equal files look like a rename that has stalled. */
  @Test
  void theRowsOfTwoEqualFilesStayWhenOneIsDeletedAfterTheCommit() {
    upload("a");
    world.raw.rename(A, true);
    world.runUntil("the commit", this::isMarked);
    long rows = status().rows();
    world.raw.removeExtraObjects();

    assertThat(awaitHeld(HoldReason.RAW_FILES_REPLACED)).contains(A + " had been read");
    world.settings.rebuild(DAY, DAY, false, false);
    awaitHeld(HoldReason.MISSING_RAW_FILES);
    assertThat(ledger().history().revision().orElseThrow().totals().rows()).isEqualTo(rows);

    world.settings.rebuild(DAY, DAY, false, true);
    awaitRevision(2);
    assertThat(status().rows()).isEqualTo(rows / 2);
  }

  @Test
  void oneOfTwoEqualFilesThatIsDeletedAfterTheSealIsStillRequired() {
    upload("a");
    world.raw.rename(A, true);
    awaitReceipts(2);
    world.pass(Duration.ofMinutes(2));
    Actor ingest = world.actors(Role.INGEST).get(0);
    repeatUntil(
        () -> ingest.run(Program::catchUp), () -> ledger().live().orElseThrow().log().isClosed());
    world.raw.removeExtraObjects();
    repeatUntil(
        () -> {
          world.pass(Duration.ofSeconds(5));
          ingest.run(Program::catchUp);
        },
        () -> ledger().history().decidedBuilds() > 0);

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains(A);
  }

  @Test
  void deletingALateFileThatHoldsItsPeriodIsARemedy() {
    commit("a");
    upload(DAY, "b", RawLogs.Kind.WITH_REJECTS);
    awaitHeld(HoldReason.TOO_MANY_REJECTS);

    delete("b");

    awaitRevision(1);
    world.runFor(A_WHILE);
    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);
  }

  @Test
  void aDeletionIsHeldIfFilesThatCameLaterMayHaveBeenMadeOfIt() {
    commit("a", "b");
    upload("c");
    upload("d");
    awaitRevision(2);
    delete("a");
    delete("b");

    assertThat(awaitHeld(HoldReason.RAW_FILES_REPLACED)).contains(A + " (and 1 more)");
  }

  @Test
  void aLateFileThatIsDeletedAfterItsBuildWasDroppedHoldsThePeriod() {
    world.settings.batchInterval(Duration.ofMinutes(1));
    commit("a");
    uploadAndRead("b");
    world.killAll();
    delete("b");
    world.startIngest(Checkpoint.NONE);

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains(B, "afterDeletion");

    world.settings.afterDeletion(LatePolicy.APPEND);
    awaitRevision(1);
    world.runFor(A_WHILE);
    assertThat(ledger().live()).isEmpty();
    assertThat(ledger().history().required().keys()).isEmpty();
  }

  @Test
  void aPlannerThatIsRestoredFromBeforeTheSealStillRequiresAFileDeletedAfterIt() {
    uploadAndRead("a", "b");
    world.round();
    Checkpoint beforeSeal = world.checkpoints.get(world.checkpoints.size() - 1);
    upload(DAY, "c", RawLogs.Kind.LONG);
    world.pass(Duration.between(world.now(), world.settings.get().waitEnd(DAY)));
    Actor ingest = world.actors(Role.INGEST).get(0);
    repeatUntil(
        () -> ingest.run(Program::step), () -> ledger().live().orElseThrow().log().isSealed());
    assertThat(ledger().live().orElseThrow().log().isClosed()).isFalse();
    world.killAll();
    delete("a");
    world.startIngest(beforeSeal);

    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains(A);
  }

  @ParameterizedTest
  @ValueSource(strings = {"._COPYING_", ".tmp", ".inprogress"})
  void aTemporaryNameIsReadOnlyIfItIsLeftAlone(String suffix) {
    upload("a");
    world.raw.leaveTemporaryCopy(A, suffix);
    world.raw.uploadTemporary(B, suffix);
    world.raw.uploadTemporary(RawLogs.folder(DAY) + "c", suffix);
    awaitReceipts(1);
    assertThat(ledger().live().orElseThrow().log().receipts()).containsOnlyKeys(A);

    world.raw.rename(B, true);
    awaitRevision(1);
    assertThat(ledger().readCommittedReceipts().byKey())
        .containsOnlyKeys(A, B, RawLogs.folder(DAY) + "c" + suffix);
    assertThat(ledger().history().decidedBuilds()).isEqualTo(1);
  }

  @Test
  void aMergeAfterTheWaitIsHeldUntilARebuildTakesTheFolderAsItIs() {
    commit("a", "b");
    long rows = status().rows();
    StoredFile merged = world.raw.merge(List.of(A, B));
    world.notify(merged);
    assertThat(awaitHeld(HoldReason.RAW_FILES_REPLACED))
        .contains(A + " (and 1 more)", merged.key(), "allowMissing", "afterDeletion");

    world.pass(Settings.HORIZON.multipliedBy(2));
    world.runFor(A_WHILE);
    assertThat(status().holdReason()).isEqualTo(HoldReason.RAW_FILES_REPLACED);

    world.settings.rebuild(DAY, DAY, false, true);
    awaitRevision(2);
    assertThat(status().rows()).isEqualTo(rows);
    assertThat(status().rawFiles()).isEqualTo(1);
  }

  @Test
  void aDeletionAfterTheWaitKeepsTheRowsAndOneSettingAddsNewFilesToThem() {
    commit("a", "b");
    delete("a");
    world.runFor(A_WHILE);
    assertThat(status().state()).isEqualTo(PeriodState.COMMITTED);

    upload("c");
    awaitHeld(HoldReason.RAW_FILES_REPLACED);
    world.settings.afterDeletion(LatePolicy.APPEND);
    awaitRevision(2);
    assertThat(status().rawFiles()).isEqualTo(3);
  }

  @Test
  void theHoldEndsWhenTheNewFileIsTakenAway() {
    commit("a", "b");
    delete("a");
    upload("c");
    awaitHeld(HoldReason.RAW_FILES_REPLACED);
    delete("c");
    awaitRevision(1);
  }

  /** Nothing shows whether the file went before the wait ended, or what the others were made of. */
  @Test
  void aFileThatWentDuringAnOutageAcrossTheWaitsEndIsLeftToAPerson() {
    uploadAndRead("a", "b");
    world.pass(Duration.ofHours(1));
    delete("a");
    awaitHeld(HoldReason.RAW_FILES_REPLACED);
    assertThat(isMarked()).isFalse();

    world.settings.afterDeletion(LatePolicy.APPEND);
    awaitRevision(1);
    assertThat(status().rawFiles()).isEqualTo(2);
  }

  private void uploadAndRead(String... names) {
    Arrays.stream(names).forEach(this::upload);
    awaitReceipts(names.length);
  }

  private void letTheWatcherJudgeThePreparedBuild() {
    world.runUntil(
        "the prepared build", () -> ledger().live().filter(LiveBuild::isPrepared).isPresent());
    world.round();
  }

  private void awaitReceipts(int files) {
    world.runUntil(
        "the receipts",
        () -> ledger().live().filter(live -> live.log().receipts().size() >= files).isPresent());
  }

  private void commit(String... names) {
    uploadAndRead(names);
    awaitRevision(1);
  }
}
