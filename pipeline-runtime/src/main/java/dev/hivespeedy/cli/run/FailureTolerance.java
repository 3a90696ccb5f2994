package dev.hivespeedy.cli.run;

import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Tells {@code --once} a lasting fault from scattered ones, of which it bears any number. */
final class FailureTolerance {
  private static final int RESTARTS_IN_VAIN = 3;
  private static final Duration WATCHER_FAILING = Duration.ofSeconds(30);

  /** The way to a period's next commit. A build that only repeats a dropped one gains nothing. */
  private record Stretch(Period period, int lastCommit) {}

  private final Table table;
  private final LedgerPoller follower;
  private final Map<Stretch, Long> furthest = new HashMap<>();
  private int restartsInVain;
  private @Nullable Instant failingSince;

  FailureTolerance(Table table, Ledger ledger) {
    this.table = table;
    this.follower = new LedgerPoller(ledger);
  }

  /** Notes how a pass ended. False once the watcher has been failing for too long. */
  boolean bearsPass(@Nullable String error, Instant now) {
    if (error == null) {
      failingSince = null;
      return true;
    }
    // Not since the last good pass: the retries of a single fault can take longer than the limit.
    if (failingSince == null) {
      failingSince = now;
    }
    return !now.isAfter(failingSince.plus(WATCHER_FAILING));
  }

  /** Notes a job's restart. False once too many in a row have brought no period any further. */
  boolean bearsRestart(Instant now) {
    restartsInVain = hasAdvanced(now) ? 0 : restartsInVain + 1;
    return restartsInVain < RESTARTS_IN_VAIN;
  }

  private boolean hasAdvanced(Instant now) {
    try {
      follower.readAllNext();
      follower.refresh(table, now);
    } catch (StoreException e) {
      return false;
    }
    var before = Map.copyOf(furthest);
    for (PeriodLedger period : follower.periods()) {
      int lastCommit = period.history().lastSucceeded().map(Commit::number).orElse(0);
      long work = period.live().map(FailureTolerance::work).orElse(0L);
      furthest.merge(new Stretch(period.period(), lastCommit), work, Math::max);
    }
    return !furthest.equals(before);
  }

  /** In no unit: it grows with all that a build logs. */
  private static long work(LiveBuild build) {
    return build.log().receipts().size()
        + build.log().uploads().size()
        + build.work().rows()
        + build.work().uploads().size();
  }
}
