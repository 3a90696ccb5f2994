package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.LatePolicy;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Phones send yesterday's events today. */
class EventTimeStoriesTest extends Scenario {
  private static final Period TODAY = Period.parse("2021-05-30");

  @BeforeEach
  void commitYesterday() {
    world = new World(1, Bucket.Quirks.AWS, Variant.EVENT_TIME);
    upload("a");
    awaitRevision(1);
  }

  @Test
  void theyLandInYesterdayAsOneRevisionWhenTodaysWaitEnds() {
    int filesBefore = tableFiles().size();
    for (String name : List.of("morning", "noon", "evening")) {
      world.notify(upload(TODAY, name, RawLogs.Kind.GOOD));
      world.runFor(A_WHILE);
      world.pass(Duration.ofHours(7));
    }
    world.runFor(A_WHILE);
    assertThat(status().revision()).isEqualTo(1);
    assertThat(status().waitingFor()).contains("files of 2021-05-30");

    endToday();

    awaitRevision(2);
    awaitUpToDate(TODAY);
    assertThat(tableFiles()).hasSize(filesBefore + 1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileIsReadOnceForBothPeriods(boolean notified) {
    world.runFor(A_WHILE);
    List<Call> calls = new ArrayList<>();
    observe(calls::add);

    for (String name : List.of("first", "second")) {
      StoredFile file = world.raw.upload(RawLogs.folder(TODAY) + name, RawLogs.Kind.GOOD, false);
      if (notified) {
        world.notify(file);
      }
      world.runFor(A_WHILE);
    }
    endToday();
    awaitRevision(2);

    assertThat(calls).filteredOn(call -> call.is(Call.Kind.READ, RawLogs.ROOT)).hasSize(2);
  }

  @Test
  void aLateFileOfYesterdayDoesNotWaitForToday() {
    world.notify(upload(TODAY, "morning", RawLogs.Kind.GOOD));
    world.runFor(A_WHILE);

    upload("late");

    awaitRevision(2);
  }

  @Test
  void aDeletedMarkerIsPutBackWhileTheyAreGathered() {
    world.notify(upload(TODAY, "morning", RawLogs.Kind.GOOD));
    world.runFor(A_WHILE);

    world.bucket.delete(World.success(DAY));

    world.runUntil("the marker", this::isMarked);
    endToday();
    awaitRevision(2);
  }

  @Test
  void anOutageLongerThanTheHorizonLosesNone() {
    world.killAll();
    upload(TODAY, "unseen", RawLogs.Kind.GOOD);
    world.pass(Settings.HORIZON.multipliedBy(2));

    awaitRevision(2);
  }

  @Test
  void aPeriodThatGetsNoneIsRetiredAllTheSame() {
    endToday();
    world.runFor(A_WHILE);
    world.pass(Settings.HORIZON);
    world.runFor(A_WHILE);

    assertThat(status().revision()).isEqualTo(1);
    assertThat(world.storage().ledger().builds()).noneMatch(build -> build.period().equals(DAY));
  }

  @Test
  void aRunThatEndsLeavesThemUntilTodayIsOver() {
    upload(TODAY, "morning", RawLogs.Kind.GOOD);
    world.runOnce();
    assertThat(status().revision()).isEqualTo(1);

    endToday();
    world.runOnce();

    assertThat(status().revision()).isEqualTo(2);
  }

  @Test
  void aFileOfTodayThatKeepsChangingCostsYesterdayOneRevision() {
    for (int upload = 0; upload < 4; upload++) {
      world.notify(upload(TODAY, "growing", RawLogs.Kind.GOOD));
      world.runFor(A_WHILE);
    }
    assertThat(status().revision()).isEqualTo(1);

    endToday();

    awaitRevision(2);
  }

  @Test
  void todaysFilesDoNotKeepYesterdayFromBeingQuiet() {
    world = new World(1, Bucket.Quirks.AWS, Variant.EVENT_TIME);
    world.settings.waitTime(Duration.ofMinutes(5));
    world.settings.lateFiles(LatePolicy.APPEND, Duration.ofMinutes(1));
    upload("a");

    world.runUntil(
        "the marker",
        () ->
            upload(TODAY, "log-" + world.now().getEpochSecond(), RawLogs.Kind.GOOD) != null
                && isMarked());

    assertThat(world.now()).isBefore(world.settings.get().waitEnd(DAY).plusSeconds(60));
  }

  @Test
  void theyAreConvertedDuringTodaysWait() {
    world = new World(1, Bucket.Quirks.AWS, Variant.PARQUET);
    world.settings.waitTime(Duration.ofMinutes(2));
    upload("a");
    awaitRevision(1);
    upload(TODAY, "b", RawLogs.Kind.GOOD);
    world.runFor(A_WHILE);

    world.pass(Duration.between(world.now(), world.settings.get().waitEnd(TODAY).minus(A_WHILE)));
    world.runFor(A_WHILE.minusSeconds(10));

    assertThat(ledger().live().orElseThrow().work().rows()).isOne();
  }

  private void endToday() {
    world.pass(Duration.between(world.now(), world.settings.get().waitEnd(TODAY)));
  }
}
