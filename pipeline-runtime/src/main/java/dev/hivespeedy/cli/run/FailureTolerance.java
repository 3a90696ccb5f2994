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

/**
 * Decides when {@code speedy run --once} gives up. The run survives any number of faults as long as
 * it gets further between them, and ends when a fault lasts.
 */
final class FailureTolerance {
  private static final int MAX_RESTARTS_WITHOUT_PROGRESS = 3;
  private static final Duration MAX_WATCHER_FAILURE = Duration.ofSeconds(30);

  /**
   * A period's work toward its next commit. All builds toward that commit share one key, so a build
   * that only repeats the work of a dropped one does not count as progress.
   */
  private record NextCommit(Period period, int lastCommit) {}

  private final Table table;
  private final LedgerPoller poller;
  private final Map<NextCommit, Long> furthest = new HashMap<>();
  private int restartsWithoutProgress;
  private @Nullable Instant failingSince;

  FailureTolerance(Table table, Ledger ledger) {
    this.table = table;
    this.poller = new LedgerPoller(ledger);
  }

  /** Notes how a pass of the watcher ended. Returns false once passes have failed for too long. */
  boolean toleratesPass(@Nullable String error, Instant now) {
    if (error == null) {
      failingSince = null;
      return true;
    }
    // The time counts from the first failure, and not from the last good pass, because the retries
    // within one pass can take longer than the limit.
    if (failingSince == null) {
      failingSince = now;
    }
    return !now.isAfter(failingSince.plus(MAX_WATCHER_FAILURE));
  }

  /**
   * Notes a job's restart. Returns false after three in a row between which no period got further.
   */
  boolean toleratesRestart(Instant now) {
    restartsWithoutProgress = hasAdvanced(now) ? 0 : restartsWithoutProgress + 1;
    return restartsWithoutProgress < MAX_RESTARTS_WITHOUT_PROGRESS;
  }

  private boolean hasAdvanced(Instant now) {
    try {
      poller.readAllNext();
      poller.refresh(table, now);
    } catch (StoreException e) {
      return false;
    }
    var before = Map.copyOf(furthest);
    for (PeriodLedger period : poller.periods()) {
      int lastCommit = period.history().lastSucceeded().map(Commit::number).orElse(0);
      long work = period.live().map(FailureTolerance::work).orElse(0L);
      furthest.merge(new NextCommit(period.period(), lastCommit), work, Math::max);
    }
    return !furthest.equals(before);
  }

  /**
   * Measures how far a build has come. The number has no unit; it grows with all that the build
   * logs.
   */
  private static long work(LiveBuild build) {
    return build.log().receipts().size()
        + build.log().uploads().size()
        + build.work().rows()
        + build.work().uploads().size();
  }
}
