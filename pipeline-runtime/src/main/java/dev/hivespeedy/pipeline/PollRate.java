package dev.hivespeedy.pipeline;

import dev.hivespeedy.api.HoldReason;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Set;
import org.apache.commons.lang3.ObjectUtils;
import org.apache.commons.lang3.Range;

/**
 * Decides how long a {@link LedgerPoller} pauses between two polls. Pure.
 *
 * @param dueBuilds how many builds in progress have reached the end of their wait. They share one
 *     request for each {@link LedgerPoller#TICK}, so a backfill polls no more than a single build
 */
record PollRate(Table table, Instant now, int dueBuilds) {
  private static final Duration SECOND = Duration.ofSeconds(1);

  /** For this long after a wait has ended, builds are expected to begin or to be sealed. */
  private static final Duration AFTER_WAIT = Duration.ofMinutes(2);

  /** For this long after its wait has ended, a build is polled ahead of any backfill. */
  private static final Duration ON_TIME = Duration.ofMinutes(10);

  private static final Duration LONGEST_PAUSE_IN_BACKFILL = Duration.ofSeconds(2);
  private static final Duration LONGEST_INDEX_PAUSE_WHILE_DUE = Duration.ofSeconds(5);
  private static final int BUILDS_PER_PAGE = 1000;

  /**
   * The pause for a period that has a live build or an unfinished commit.
   *
   * @param silence the time since its ledger last had a new record
   */
  Duration ofPeriod(PeriodLedger period, Duration silence) {
    Instant waitEnd = waitEnd(period, table, now);
    boolean sealed = period.live().map(live -> live.log().isSealed()).orElse(true);
    if (!sealed && now.isBefore(waitEnd)) {
      // After the period's end, its last files are staged and should be converted during the wait.
      Duration left = Duration.between(now, waitEnd);
      boolean ended =
          period.live().orElseThrow().build().isFull()
              && !now.isBefore(table.partitioning().calendar().end(period.period()));
      return quarterOf(ended ? ObjectUtils.min(left, silence) : left, SECOND, LedgerPoller.ROUND);
    }
    if (period.history().isHeldFor(HoldReason.CONVERSION_FAILING)
        || period.history().hold().filter(Hold::isPlacedByPlanner).isPresent()) {
      return quarterOf(silence, LedgerPoller.TICK, LedgerPoller.ROUND);
    }
    if (now.isBefore(waitEnd.plus(ON_TIME))) {
      return sealed ? LedgerPoller.TICK : quarterOf(silence, LedgerPoller.TICK, SECOND);
    }
    if (dueBuilds <= 1) {
      return quarterOf(silence, LedgerPoller.TICK, SECOND);
    }
    // In a backfill the pause doubles with each poll in vain, so a slow step costs few more polls.
    return ObjectUtils.max(sharedTick(), ObjectUtils.min(silence, LONGEST_PAUSE_IN_BACKFILL));
  }

  /**
   * The pause between two listings of the index, which shows new builds.
   *
   * @param silence the time since the index changed or a due build had a new record
   */
  Duration ofIndex(Set<Period> indexed, Duration silence) {
    Duration shortest = sharedTick().multipliedBy(1 + indexed.size() / BUILDS_PER_PAGE);
    Duration pause =
        dueBuilds > 0
            ? quarterOf(silence, shortest, LONGEST_INDEX_PAUSE_WHILE_DUE)
            : Range.of(shortest, LedgerPoller.ROUND).fit(silence.dividedBy(2));
    // A period that has had no file yet is not in the index, and gets its build when its wait ends.
    Period next = nextToEndItsWait(table, now);
    Duration untilWaitEnd = ObjectUtils.max(SECOND, Duration.between(now, table.waitEnd(next)));
    return indexed.contains(next) ? pause : ObjectUtils.min(pause, untilWaitEnd);
  }

  /**
   * When the period's build can be expected to be sealed. With event time, a late build is sealed
   * whenever the wait of a period that feeds it ends.
   */
  static Instant waitEnd(PeriodLedger period, Table table, Instant now) {
    return period.live().map(LiveBuild::build).filter(build -> !build.isFull()).isEmpty()
        ? table.waitEnd(period.period())
        : ObjectUtils.min(
            PeriodFeeds.of(table).lastWaitEnd(period.period()),
            table.waitEnd(nextToEndItsWait(table, now)));
  }

  /** The period whose wait ends next, or has just ended. */
  private static Period nextToEndItsWait(Table table, Instant now) {
    Instant moment = now.minus(table.lateFiles().waitTime()).minus(AFTER_WAIT);
    return table.partitioning().calendar().periodAt(moment);
  }

  private Duration sharedTick() {
    return LedgerPoller.TICK.multipliedBy(Math.max(1, dueBuilds));
  }

  /** A quarter of the time, within limits. If the limits cross, {@code shortest} wins. */
  private static Duration quarterOf(Duration time, Duration shortest, Duration longest) {
    return ObjectUtils.max(shortest, ObjectUtils.min(time.dividedBy(4), longest));
  }
}
