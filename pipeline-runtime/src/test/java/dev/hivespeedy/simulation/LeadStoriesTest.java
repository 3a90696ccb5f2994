package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.DamagedFilePolicy;
import dev.hivespeedy.api.EmptyPeriodPolicy;
import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.cli.verify.Audit;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.simulation.RawLogs.Kind;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An uploader files each object under its oldest record, so a day's last file ends in the next. */
class LeadStoriesTest extends Scenario {
  private static final Period BEFORE = Period.parse("2021-05-28");
  private static final Period NEXT = Period.parse("2021-05-30");

  private final List<Call> calls = new ArrayList<>();

  @BeforeEach
  void useEventTime() {
    world = new World(1, Bucket.Quirks.AWS, Variant.EVENT_TIME);
    observe(calls::add);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theNextDayReadsOnlyTheFileThatHasItsRowsAndIsNoLater(boolean once) {
    put(DAY, "morning", false);
    put(DAY, "last", true);
    if (once) {
      endOf(DAY);
      world.runOnce();
    }
    awaitRevision(1);
    put(NEXT, "first", false);
    endOf(NEXT);

    if (once) {
      world.runOnce();
    }
    awaitUpToDate(NEXT);

    assertThat(status(NEXT).revision()).isOne();
    assertThat(status(NEXT).rawFiles()).isEqualTo(2);
    assertThat(status().rejected()).isZero();
    assertThat(reads("morning")).isOne();
    assertThat(reads("last")).isEqualTo(2);
    assertThat(world.now()).isBefore(world.settings.get().waitEnd(NEXT).plusSeconds(60));
    assertThat(audit(NEXT).differences()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void rowsStayInTheNextDayIfTheirFileIsDeletedAfterItsOwnDayIsCommitted(boolean all) {
    put(DAY, "last-but-one", true);
    put(DAY, "last", true);
    awaitRevision(1);
    world.runFor(Duration.ofSeconds(30));
    delete("last");
    if (all) {
      delete("last-but-one");
    }
    world.runFor(A_WHILE);
    put(NEXT, "first", false);
    endOf(NEXT);

    awaitUpToDate(NEXT);
    assertThat(status(NEXT).rawFiles()).isEqualTo(3);
  }

  @Test
  void aBackfillReadsEachFileOnceUnlessItHasLead() {
    List<Period> days =
        world
            .settings
            .get()
            .partitioning()
            .calendar()
            .range(Period.parse("2021-05-18"), DAY)
            .toList();
    world.settings.startFrom(days.get(0));
    for (Period day : days) {
      put(day, "morning", false);
      put(day, "last", true);
    }
    endOf(DAY);

    world.runOnce();

    assertThat(days).allMatch(day -> world.oracle.of(day).isUpToDate());
    assertThat(days).allMatch(day -> status(day).revision() == 1);
    // A day also reads the folder of the day after it, by maxLag.
    assertThat(reads("morning")).isLessThan(2L * days.size());
  }

  @Test
  void theFirstDayTakesItsRowsFromAFolderThatIsNotOursAndCountsThoseBeforeIt() {
    put(BEFORE, "morning", false);
    put(BEFORE, "last", true);
    put(DAY, "a", false);
    put(DAY, "b", false);

    awaitRevision(1);

    assertThat(status().rawFiles()).isEqualTo(3);
    assertThat(world.status(BEFORE)).isEmpty();
    assertThat(audit(DAY).differences()).isEmpty();
    assertThat(audit(DAY).notes())
        .anyMatch(note -> note.contains("2 records from before startFrom"));

    world.raw.delete(RawLogs.folder(BEFORE) + "morning");
    world.settings.rebuild(DAY);
    awaitRevision(2);

    world.raw.delete(RawLogs.folder(BEFORE) + "last");
    world.settings.rebuild(DAY);
    assertThat(awaitHeld(HoldReason.MISSING_RAW_FILES)).contains("last");
  }

  @Test
  void rowsFromTheFolderBeforeDoNotMakeUpForAnEmptyFolder() {
    put(BEFORE, "last", true);

    awaitHeld(HoldReason.EMPTY_PERIOD);

    put(DAY, "a", false);
    awaitRevision(1);
  }

  @Test
  void lateAndOverwrittenFilesOfTheFolderBeforeReachTheDay() {
    world.settings.startFrom(BEFORE);
    put(BEFORE, "morning", false);
    put(DAY, "a", false);
    awaitRevision(1);

    world.notify(put(BEFORE, "late", true));
    awaitRevision(2);
    put(BEFORE, "morning", true);
    awaitRevision(3);
    put(BEFORE, "late", false);
    awaitRevision(4);

    assertThat(status().rawFiles()).isEqualTo(2);
    assertThat(audit(DAY).differences()).isEmpty();
  }

  @Test
  void verifyNamesAFileOfTheFolderBeforeThatCamePastTheHorizon() {
    put(DAY, "a", false);
    awaitRevision(1);
    passHorizon();

    put(BEFORE, "idle", false);
    put(BEFORE, "late", true);
    world.runFor(A_WHILE);

    assertThat(audit(DAY).differences()).singleElement().asString().contains("late is not in");
  }

  @Test
  void anUpgradeChangesNoCommittedDayAndARebuildRecoversItsRejects() {
    commitTwoDaysAsRelease010();
    long rows = status().rows();
    calls.clear();

    upgrade();
    world.runFor(A_WHILE);

    assertThat(calls)
        .filteredOn(call -> call.is(Call.Kind.READ, RawLogs.ROOT))
        .as("Only the day that is still open reads the folder before its own")
        .map(Call::key)
        .containsExactly(RawLogs.ROOT + RawLogs.folder(DAY) + "a");
    assertThat(List.of(status(BEFORE), status())).allMatch(day -> day.revision() == 1);
    assertThat(audit(DAY).differences()).isEmpty();
    assertThat(audit(DAY).notes()).anyMatch(note -> note.contains("without eventTime.maxLead"));

    world.settings.rebuild(BEFORE);
    world.runUntil("the row with lead", () -> status().rows() == rows + 1);

    assertThat(status(BEFORE).rejected()).isZero();
  }

  @Test
  void aDayOfRelease010GetsItsRecordsFromAnEarlierFileThatWasRenamedAfterItWasRead() {
    commitTwoDaysAsRelease010();
    long rows = status().rows();
    upgrade();
    world.runFor(A_WHILE);
    world.settings.rebuild(BEFORE);
    Actor ingest = world.actors(Actor.Role.INGEST).get(0);
    // Nobody lists the folder for the later day between the read and the rename.
    repeatUntil(
        () -> ingest.run(Program::catchUp),
        () ->
            world
                .storage()
                .ledger()
                .period(BEFORE)
                .live()
                .filter(live -> live.log().isClosed())
                .isPresent());

    world.raw.rename(RawLogs.folder(BEFORE) + "last", false);

    world.runUntil("the row with lead", () -> status().rows() == rows + 1);
  }

  @Test
  void aRebuildSaysWhichRecordsADayPastItsHorizonLacks() {
    commitTwoDaysAsRelease010();
    long rows = status().rows();
    passHorizon();
    upgrade();

    world.settings.rebuild(BEFORE);
    world.runUntil("the rebuild", () -> status(BEFORE).revision() == 2);
    world.runFor(A_WHILE);

    assertThat(audit(BEFORE).notes()).anyMatch(note -> note.contains("1 record of 2021-05-29"));
    assertThat(audit(DAY).differences()).singleElement().asString().contains("last is not in");

    world.settings.rebuild(DAY);
    awaitRevision(2);

    assertThat(status().rows()).isEqualTo(rows + 1);
    assertThat(audit(BEFORE).notes()).noneMatch(note -> note.contains("record of 2021-05-29"));
  }

  @Test
  void aLiveBuildOutlastsTheUpgradeAndTheNextDayGetsWhatItRejected() {
    world.settings.maxLead(null);
    world.settings.badData(ANY_REJECTS);
    world.settings.waitTime(Duration.ofMinutes(10));
    put(DAY, "a", false);
    world.runFor(Duration.ofSeconds(25));

    upgrade();
    put(DAY, "last", true);
    put(NEXT, "first", false);
    awaitRevision(1);
    endOf(NEXT);
    awaitUpToDate(NEXT);

    assertThat(ledger().history().revision().orElseThrow().base().id().number()).isOne();
    assertThat(status().rejected()).isOne();
    assertThat(status(NEXT).rawFiles()).isEqualTo(2);
  }

  @Test
  void theUpgradeReleasesADayThatWasHeldForSuchRejects() {
    world.settings.maxLead(null);
    world.settings.badData(Fixtures.badData(0, DamagedFilePolicy.HOLD, EmptyPeriodPolicy.HOLD));
    put(DAY, "last", true);
    awaitHeld(HoldReason.TOO_MANY_REJECTS);

    upgrade();
    awaitRevision(1);

    assertThat(status().rejected()).isZero();
  }

  private void commitTwoDaysAsRelease010() {
    world.settings.maxLead(null);
    world.settings.badData(ANY_REJECTS);
    world.settings.startFrom(BEFORE);
    put(BEFORE, "last", true);
    put(DAY, "a", false);
    awaitRevision(1);
    world.runFor(A_WHILE);
    assertThat(status(BEFORE).rejected()).isOne();
  }

  private void upgrade() {
    world.killAll();
    world.settings.maxLead(Duration.ofHours(1));
  }

  private void passHorizon() {
    endOf(NEXT);
    world.runFor(A_WHILE);
    world.pass(Settings.HORIZON);
    world.runFor(A_WHILE);
  }

  private void endOf(Period period) {
    world.pass(Duration.between(world.now(), world.settings.get().waitEnd(period)));
  }

  private StoredFile put(Period folder, String name, boolean lead) {
    return world.raw.upload(RawLogs.folder(folder) + name, Kind.GOOD, lead);
  }

  private long reads(String name) {
    return calls.stream()
        .filter(call -> call.is(Call.Kind.READ, RawLogs.ROOT) && call.key().endsWith(name))
        .count();
  }

  private PeriodStatus status(Period period) {
    return world.status(period).orElseThrow();
  }

  private Audit.Report audit(Period period) {
    return new Audit(world.settings.get(), world.storage(), period).run();
  }
}
