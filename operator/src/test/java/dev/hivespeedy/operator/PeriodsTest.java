package dev.hivespeedy.operator;

import static dev.hivespeedy.api.PeriodState.COMMITTED;
import static dev.hivespeedy.api.PeriodState.HELD;
import static dev.hivespeedy.api.PeriodState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.PendingPeriod;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.operator.lifecycle.Notice;
import dev.hivespeedy.operator.observed.Reading;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PeriodsTest {
  private final World world = World.running();

  @Test
  void theStatusSummarisesThePeriods() {
    HiveSpeedyTableStatus status = after(threeDays(10));

    assertThat(status.lastCommittedPeriod()).isEqualTo("2021-06-01");
    assertThat(status.latency()).as("to the first _SUCCESS, not the latest").isEqualTo("15m21s");
    assertThat(status.heldPeriods()).isEqualTo(1);
    assertThat(status.periods())
        .extracting(PendingPeriod::period)
        .containsExactly("2021-06-02", "2021-06-03");
  }

  @Test
  void neitherTimeNorNewRowsChangeItOrRepeatAnEvent() {
    HiveSpeedyTableStatus first = after(threeDays(10));
    world.now = world.now.plusSeconds(60);

    assertThat(after(threeDays(99))).isEqualTo(first);
    assertThat(world.events)
        .extracting(Notice::kind)
        .containsExactly(Notice.Kind.COMMITTED, Notice.Kind.HELD);
  }

  @Test
  void commitsFromBeforeTheResourceAreNoEvents() {
    assertThat(after(List.of(day(-9, COMMITTED, 5))).lastCommittedPeriod()).isEqualTo("2021-05-23");
    assertThat(world.events).isEmpty();
  }

  @Test
  void periodsOutliveTheWatcher() {
    HiveSpeedyTableStatus first = after(threeDays(10));
    Reading<PipelineStatus> blind =
        new Reading.Answered<>(new PipelineStatus(List.of(), "S3 is down", null));

    for (Reading<PipelineStatus> watcher :
        List.of(new Reading.Unreachable<PipelineStatus>("refused"), blind)) {
      world.watcher = watcher;
      world.pass();
      assertThat(world.status)
          .usingRecursiveComparison()
          .ignoringFields("conditions")
          .isEqualTo(first);
    }
  }

  @Test
  void theLastCommitIsRememberedWhenItIsNoLongerListed() {
    after(threeDays(10));

    HiveSpeedyTableStatus status = after(List.of(day(9, OPEN, 0)));

    assertThat(status.lastCommittedPeriod()).isEqualTo("2021-06-01");
    assertThat(status.latency()).isEqualTo("15m21s");
    assertThat(status.heldPeriods()).isZero();
  }

  @Test
  void aBackfillDoesNotCrowdOutHeldPeriods() {
    var periods = IntStream.range(0, 500).mapToObj(i -> day(i, i < 2 ? HELD : OPEN, 0)).toList();

    List<PendingPeriod> shown = after(periods).periods();

    assertThat(shown).hasSize(HiveSpeedyTableStatus.MOST_PERIODS);
    assertThat(shown.subList(0, 2)).extracting(PendingPeriod::state).containsOnly(HELD);
    assertThat(shown).last().extracting(PendingPeriod::period).isEqualTo(periods.get(499).period());
  }

  private HiveSpeedyTableStatus after(List<PeriodStatus> periods) {
    world.watcher = new Reading.Answered<>(new PipelineStatus(periods, null, null));
    world.pass();
    return world.status;
  }

  private static List<PeriodStatus> threeDays(long openRows) {
    return List.of(day(0, COMMITTED, 5), day(1, HELD, 5), day(2, OPEN, openRows));
  }

  private static PeriodStatus day(int index, PeriodState state, long rows) {
    LocalDate day = LocalDate.of(2021, 6, 1).plusDays(index);
    return state == COMMITTED
        ? new PeriodStatus(
            day.toString(),
            state,
            2,
            rows,
            0,
            1,
            0,
            null,
            null,
            day.plusDays(1) + "T09:00:00Z",
            day.plusDays(1) + "T00:15:21Z")
        : new PeriodStatus(day.toString(), state, 0, rows, 0, 1, 0, null, null, null, null);
  }
}
