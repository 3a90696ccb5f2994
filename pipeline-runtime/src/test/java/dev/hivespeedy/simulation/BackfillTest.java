package dev.hivespeedy.simulation;

import static dev.hivespeedy.ledger.Fixtures.DAY;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.ledger.Fixtures;
import dev.hivespeedy.simulation.RawLogs.Kind;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodCalendar;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Many periods at once: which go first, which are ours, and what old ones cost. */
class BackfillTest extends Scenario {
  private final PeriodCalendar calendar = world.settings.get().partitioning().calendar();

  @Test
  void aBackfillRunsBesideTodayAndNeverAheadOfIt() {
    upload("a");
    List<Period> past = uploadDaysBefore(40);
    world.settings.rebuild(past.get(0), past.get(39), false, false);
    int roundsAlone = roundsToCommitToday(new World(1, Bucket.Quirks.AWS));

    assertThat(roundsToCommitToday(world)).isLessThanOrEqualTo(roundsAlone + 1);

    List<Period> done = past.stream().filter(day -> world.oracle.of(day).isUpToDate()).toList();
    assertThat(done).isNotEmpty().allMatch(day -> day.compareTo(past.get(20)) > 0);
    past.forEach(this::awaitUpToDate);
  }

  @Test
  void aLaterStartFromLetsGoOfHeldPeriodsAndAnEarlierOneTakesThemUpAgain() {
    upload("a");
    awaitRevision(1);
    Period empty = calendar.previous(DAY);
    editStartFrom(empty);
    assertThat(world.status(empty).orElseThrow().holdReason()).isEqualTo(HoldReason.EMPTY_PERIOD);

    editStartFrom(DAY);
    assertThat(world.status(empty)).isEmpty();
    assertThat(world.storage().ledger().builds()).noneMatch(build -> build.period().equals(empty));

    upload(empty, "a", Kind.GOOD);
    restartFrom(empty);
    assertThat(world.status(empty).orElseThrow().state()).isEqualTo(PeriodState.COMMITTED);
  }

  @Test
  void aRebuildThatIsTakenBackLeavesNothingBehind() {
    Period old = calendar.previous(DAY);
    upload("a");
    upload(old, "a", Kind.WITH_REJECTS);
    world.settings.rebuild(old);
    world.runFor(A_WHILE);
    assertThat(world.leftovers()).isNotEmpty();

    world.settings.removeRebuilds();
    world.runFor(A_WHILE);

    assertThat(world.leftovers()).isEmpty();
    assertThat(world.bucket.keys(World.TABLE + "_speedy/rejects/")).isEmpty();
    assertThat(world.storage().ledger().builds()).noneMatch(build -> build.period().equals(old));
  }

  @Test
  void whatAPassCostsDoesNotGrowWithTheTablesAge() {
    int young = callsOfAnIdleHour(2);
    world.close();
    world = new World(1, Bucket.Quirks.AWS);

    assertThat(callsOfAnIdleHour(120)).isPositive().isLessThanOrEqualTo(young);
  }

  @Test
  void oldPeriodsThatCannotBeCleanedUpDoNotBlockABackfill() {
    List<Period> past = uploadDaysBefore(20);
    world.settings.startFrom(past.get(1));
    past.subList(1, 20).forEach(this::awaitUpToDate);
    refuse(Call.Kind.DELETE, "");
    world.pass(Settings.HORIZON);
    world.runFor(A_WHILE);

    world.settings.rebuild(past.get(0));

    awaitUpToDate(past.get(0));
  }

  /** The newest periods begin first, and each needs the receipts of the period before it. */
  @Test
  void aBackfillByEventTimeCommitsEveryPeriod() {
    world = new World(1, Bucket.Quirks.AWS, Variant.EVENT_TIME);
    upload("a");
    List<Period> past = uploadDaysBefore(20);

    world.settings.startFrom(past.get(0));

    past.forEach(this::awaitUpToDate);
  }

  private int callsOfAnIdleHour(int daysOld) {
    upload("a");
    List<Period> past = uploadDaysBefore(daysOld);
    world.settings.startFrom(past.get(0));
    past.forEach(this::awaitUpToDate);
    awaitUpToDate(DAY);
    world.pass(
        Duration.between(world.now(), Fixtures.DAY_END.plus(Settings.HORIZON).plusSeconds(3600)));
    restartFrom(past.get(0));
    restartFrom(past.get(0));

    var calls = new AtomicInteger();
    observeRequests(call -> calls.incrementAndGet());
    world.runFor(Duration.ofHours(1));
    return calls.get();
  }

  private static int roundsToCommitToday(World of) {
    of.raw.upload(RawLogs.folder(DAY) + "b", Kind.GOOD);
    var rounds = new AtomicInteger();
    of.runUntil(
        "today's commit", () -> rounds.incrementAndGet() > 0 && of.oracle.of(DAY).isUpToDate());
    return rounds.get();
  }

  private List<Period> uploadDaysBefore(int count) {
    List<Period> days =
        Stream.iterate(DAY, calendar::previous).skip(1).limit(count).sorted().toList();
    days.forEach(day -> upload(day, "a", Kind.GOOD));
    return days;
  }

  private void restartFrom(Period first) {
    world.killAll();
    editStartFrom(first);
  }

  private void editStartFrom(Period first) {
    world.settings.startFrom(first);
    world.runFor(A_WHILE);
  }
}
