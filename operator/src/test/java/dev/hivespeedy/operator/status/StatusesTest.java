package dev.hivespeedy.operator.status;

import static dev.hivespeedy.api.PeriodState.COMMITTED;
import static dev.hivespeedy.api.PeriodState.HELD;
import static dev.hivespeedy.api.PeriodState.OPEN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.PendingPeriod;
import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.api.PipelineStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatusesTest {
  private static final Instant NOON = Instant.parse("2021-06-01T12:00:00Z");
  private static final Instant LATER = NOON.plusSeconds(60);
  private static final Readiness READY = new Readiness(ReadyReason.RUNNING, "fine");
  private static final Readiness UPGRADING = new Readiness(ReadyReason.UPGRADING, "wait");

  private final HiveSpeedyTableStatus first = Statuses.next(null, 1, READY, threeDays(10), NOON);

  @Test
  void summarisesThePeriods() {
    assertThat(first.lastCommittedPeriod()).isEqualTo("2021-05-01");
    assertThat(first.heldPeriods()).isEqualTo(1);
    assertThat(first.periods())
        .extracting(PendingPeriod::period)
        .containsExactly("2021-05-02", "2021-05-03");
  }

  @Test
  void neitherTimeNorNewRowsChangeIt() {
    assertThat(Statuses.next(first, 1, READY, threeDays(99), LATER)).isEqualTo(first);
  }

  @Test
  void theTransitionTimeMovesOnlyWhenReadyFlips() {
    var failing = new Readiness(ReadyReason.JOB_FAILING, "oops");
    var flipped = Statuses.next(first, 2, UPGRADING, threeDays(10), LATER);
    var stillFalse = Statuses.next(flipped, 2, failing, threeDays(10), LATER.plusSeconds(60));

    assertThat(stillFalse.conditions().get(0).getLastTransitionTime()).isEqualTo(LATER.toString());
  }

  @Test
  void periodsOutliveTheWatcher() {
    var blind = new WatcherReading.Answered(new PipelineStatus(List.of(), "S3 is down"));
    for (WatcherReading watcher : List.of(new WatcherReading.Unreachable("refused"), blind)) {
      assertThat(Statuses.next(first, 1, UPGRADING, watcher, LATER))
          .usingRecursiveComparison()
          .ignoringFields("conditions")
          .isEqualTo(first);
    }
  }

  @Test
  void theLastCommitIsRememberedWhenItIsNoLongerListed() {
    var status = Statuses.next(first, 1, READY, answer(List.of(day(9, OPEN, 0))), LATER);

    assertThat(status.lastCommittedPeriod()).isEqualTo("2021-05-01");
    assertThat(status.heldPeriods()).isZero();
  }

  @Test
  void aBackfillDoesNotCrowdOutHeldPeriods() {
    var periods = IntStream.range(0, 500).mapToObj(i -> day(i, i < 2 ? HELD : OPEN, 0)).toList();

    List<PendingPeriod> shown = Statuses.next(null, 1, READY, answer(periods), NOON).periods();

    assertThat(shown).hasSize(HiveSpeedyTableStatus.MOST_PERIODS);
    assertThat(shown.subList(0, 2)).extracting(PendingPeriod::state).containsOnly(HELD);
    assertThat(shown).last().extracting(PendingPeriod::period).isEqualTo(periods.get(499).period());
  }

  @Test
  void aHugeMessageKeepsItsCauseAndItsRemedy() {
    var huge = new Readiness(ReadyReason.JOB_FAILING, "cause" + "x".repeat(1 << 20) + "remedy");

    assertThat(Statuses.next(null, 1, huge, threeDays(0), NOON).conditions().get(0).getMessage())
        .hasSizeLessThan(32_768)
        .startsWith("cause")
        .endsWith("remedy");
  }

  private static WatcherReading threeDays(long openRows) {
    return answer(List.of(day(0, COMMITTED, 5), day(1, HELD, 5), day(2, OPEN, openRows)));
  }

  private static WatcherReading answer(List<PeriodStatus> periods) {
    return new WatcherReading.Answered(new PipelineStatus(periods, null));
  }

  private static PeriodStatus day(int index, PeriodState state, long rows) {
    String name = LocalDate.of(2021, 5, 1).plusDays(index).toString();
    return new PeriodStatus(
        name, state, state == COMMITTED ? 1 : 0, rows, 0, 1, 0, null, null, null);
  }
}
