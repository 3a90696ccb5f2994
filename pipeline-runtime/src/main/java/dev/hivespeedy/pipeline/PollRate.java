package dev.hivespeedy.pipeline;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;

/** How long a {@link LedgerPoller} may pause, the most urgent first. Every poll costs requests. */
enum PollRate {
  /** A build is sealed, or its commit has begun. */
  COMMITTING(LedgerPoller.TICK),
  /** A build may be sealed any moment. */
  DUE(Duration.ofSeconds(1)),
  /** A build has long to go, so nothing that it logs is urgent. */
  FILLING(Duration.ofSeconds(30)),
  RESTING(Duration.ofSeconds(30));

  /** Time to notice that a build is due, and to convert what it has staged. */
  private static final Duration LEAD = Duration.ofMinutes(2);

  private final Duration longestPause;

  PollRate(Duration longestPause) {
    this.longestPause = longestPause;
  }

  static PollRate of(PeriodLedger period, Table table, Instant now) {
    PeriodHistory history = period.history();
    LiveBuild live = period.live().orElse(null);
    if (history.hold().isPresent()) {
      return live == null || live.isAtRest() ? RESTING : DUE;
    }
    if (history.unfinished().isPresent() || (live != null && live.log().isSealed())) {
      return COMMITTING;
    }
    if (live == null) {
      return RESTING;
    }
    boolean longToGo =
        now.plus(LEAD)
            .isBefore(
                live.build().isFull()
                    ? table.waitEnd(period.period())
                    : PeriodFeeds.of(table).lastWaitEnd(period.period()));
    return longToGo ? FILLING : DUE;
  }

  /** A period that has had no file yet is in no ledger, but its wait ends all the same. */
  static PollRate byTheClock(Table table, Instant now) {
    Instant ended = now.minus(table.lateFiles().waitTime()).minus(LEAD);
    Period next = table.partitioning().calendar().periodAt(ended);
    return now.plus(LEAD).isBefore(table.waitEnd(next)) ? RESTING : DUE;
  }

  /** News tends to follow news, so the pause grows with the silence. */
  Duration pauseAfter(Duration silence) {
    return Collections.min(
        List.of(longestPause, Collections.max(List.of(LedgerPoller.TICK, silence.dividedBy(4)))));
  }
}
