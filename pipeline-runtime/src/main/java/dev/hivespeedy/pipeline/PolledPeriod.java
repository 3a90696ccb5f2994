package dev.hivespeedy.pipeline;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** One period of a {@link LedgerPoller}: when it was read, and how much its next poll reads. */
final class PolledPeriod {
  /** How often a live build is listed, to notice records that a lifecycle rule has deleted. */
  private static final Duration CHECK_INTERVAL = Duration.ofMinutes(5);

  /**
   * Most polls ask only for the record that should come next. After so many in vain, one asks for
   * all kinds, since the build may have been invalidated, dropped or Held.
   */
  private static final int QUICK_POLLS_IN_VAIN = 5;

  /** For this long after a new record, all kinds are asked for at least once in each round. */
  private static final Duration BUSY_AFTER_NEWS = Duration.ofMinutes(2);

  private final PeriodLedger ledger;
  private Instant polledAt;
  private Instant refreshedAt;
  private Instant checkedAt;
  private Instant newsAt;
  private Instant due = Instant.MAX;
  private long changes = -1;
  private int pollsInVain;

  PolledPeriod(PeriodLedger ledger, Instant readAt) {
    this.ledger = ledger;
    polledAt = readAt;
    refreshedAt = readAt;
    checkedAt = readAt;
    newsAt = readAt;
  }

  PeriodLedger ledger() {
    return ledger;
  }

  Period period() {
    return ledger.period();
  }

  /** Whether some process is at work on the period, or a failure cut its last check short. */
  boolean isActive() {
    PeriodHistory history = ledger.history();
    if (!ledger.isChecked()) {
      return true;
    }
    return history.hold().isPresent()
        ? ledger
            .live()
            .filter(live -> !live.isAtRest() || live.work().lastingFailure().isPresent())
            .isPresent()
        : ledger.live().isPresent() || history.unfinished().isPresent();
  }

  /** Whether one of these builds has no verdict here, and is not the live build either. */
  boolean hasUnknownBuild(List<BuildId> indexed) {
    int known = ledger.history().decidedBuilds() + (ledger.live().isPresent() ? 1 : 0);
    return !ledger.history().isDamaged() && indexed.stream().anyMatch(id -> id.number() > known);
  }

  boolean isDue(Instant now) {
    return !now.isBefore(due) || !ledger.isChecked();
  }

  boolean wasCheckedAt(Instant now) {
    return checkedAt.equals(now);
  }

  /**
   * Polls an active period.
   *
   * @param everything whether to list all its records
   * @param bothLogs whether to ask for both logs of the live build
   */
  void poll(boolean everything, boolean bothLogs, PollingProcess process, Instant now) {
    if ((everything && !wasCheckedAt(now)) || !now.isBefore(checkedAt.plus(CHECK_INTERVAL))) {
      check(now);
    } else if (needsRefresh(now)) {
      ledger.refreshKnownBuild();
      markRefreshed(now);
    } else {
      if (bothLogs) {
        ledger.readLogs();
      } else {
        ledger.readExpected(process::awaitsWork);
      }
      pollsInVain++;
      polledAt = now;
    }
  }

  private boolean needsRefresh(Instant now) {
    boolean busy = now.isBefore(newsAt.plus(BUSY_AFTER_NEWS));
    return pollsInVain >= QUICK_POLLS_IN_VAIN
        || (busy && !now.isBefore(refreshedAt.plus(LedgerPoller.ROUND)));
  }

  /** Polls a Held period in its turn, so that the end of its hold is soon known. */
  void pollHeld(boolean listedWithGroup, Instant now) {
    if (!now.isBefore(checkedAt.plus(CHECK_INTERVAL))) {
      check(now);
    } else if (!listedWithGroup && !ledger.history().isDamaged()) {
      ledger.checkHistory();
    }
  }

  void check(Instant now) {
    ledger.check();
    checkedAt = now;
    markRefreshed(now);
  }

  private void markRefreshed(Instant now) {
    polledAt = now;
    refreshedAt = now;
    pollsInVain = 0;
  }

  /** Returns whether a record has been read or written since the last call. */
  boolean takeNews(Instant now) {
    if (changes == ledger.changes()) {
      return false;
    }
    changes = ledger.changes();
    newsAt = now;
    polledAt = now;
    pollsInVain = 0;
    return true;
  }

  /** Sets the time of the next poll, and returns it. */
  Instant schedule(PollRate rate) {
    due = polledAt.plus(rate.ofPeriod(ledger, Duration.between(newsAt, polledAt)));
    return due;
  }
}
