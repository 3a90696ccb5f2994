package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ingest.plan.RawFileTracker.WaitingFile;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.pipeline.EarlierFolder;
import dev.hivespeedy.pipeline.PeriodScope;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * Decides which new files in earlier folders one period reads, by {@link EarlierFolder#mustRead}.
 *
 * <p>A backfill builds the newest period first, when the period before it has no receipts yet. The
 * files then stay undecided until that period has read them, or the whole folder would be read
 * twice. They do not wait for a period that is Held or has no full build to make.
 */
final class EarlierFolderFilter {
  /** The receipts of a folder, and the state of its period's ledger that they were read from. */
  private record Cached(List<Object> ledgerState, EarlierFolder receipts) {}

  private final Period period;
  private final PlannerContext context;
  private final ReceiptCache ownReceipts;
  private final Map<Period, Map<String, WaitingFile>> undecided = new TreeMap<>();
  private final Map<Period, Cached> cache = new HashMap<>();

  EarlierFolderFilter(Period period, PlannerContext context, ReceiptCache ownReceipts) {
    this.ownReceipts = ownReceipts;
    this.period = period;
    this.context = context;
  }

  /** Keeps the file for {@link #takeNeeded} and returns true, if it lies in an earlier folder. */
  boolean offer(WaitingFile waiting, Period folder) {
    if (folder.compareTo(period) >= 0) {
      return false;
    }
    undecided
        .computeIfAbsent(folder, unused -> new LinkedHashMap<>())
        .putIfAbsent(waiting.file().key(), waiting);
    return true;
  }

  /** Whether some file still waits for the receipt of its own period. No build is sealed then. */
  boolean hasUndecided() {
    return !undecided.isEmpty();
  }

  /** Decides on all files that it can, and gives those that the period must read. */
  List<WaitingFile> takeNeeded(PeriodScope scope, PeriodLedger ledger) {
    if (undecided.isEmpty()) {
      return List.of();
    }
    List<WaitingFile> needed = new ArrayList<>();
    Build live = ledger.live().map(LiveBuild::build).orElse(null);
    if (live != null && !live.maxLeadIsKnown()) {
      // A build of 0.1.0's cannot take such records. The next build will.
      undecided.clear();
    }
    Build base =
        ReceiptCache.isFullBuild(ledger) ? null : scope.history().revision().orElseThrow().base();
    undecided.forEach(
        (folder, files) -> {
          EarlierFolder receipts = receiptsOf(folder, scope.table());
          boolean moreToCome = willBeRead(folder, scope);
          for (var each = files.values().iterator(); each.hasNext(); ) {
            WaitingFile waiting = each.next();
            boolean isRequired = ownReceipts.mayBeRequired(waiting.file(), ledger);
            if (isRequired || !moreToCome || receipts.receiptOf(waiting.file()) != null) {
              each.remove();
              if (isRequired || receipts.mustRead(waiting.file(), period, base)) {
                needed.add(waiting);
              }
            }
          }
        });
    undecided.values().removeIf(Map::isEmpty);
    return needed;
  }

  /** Whether a full build of the folder's own period is reading the folder, or is about to. */
  private boolean willBeRead(Period folder, PeriodScope scope) {
    boolean busy =
        context
            .activities()
            .apply(folder)
            .filter(it -> it == PeriodActivity.BUILDING || it == PeriodActivity.WAITING)
            .isPresent();
    if (!busy) {
      return false;
    }
    PeriodLedger ledger = context.poller().period(folder);
    PeriodHistory history = ledger.history();
    var own = new PeriodScope(scope.table(), scope.first(), folder, history);
    return history.hold().isEmpty()
        && ledger
            .live()
            .map(
                live ->
                    live.build().isFull()
                        && !live.log().isClosed()
                        && EarlierFolder.agrees(live.build(), scope.table()))
            .orElseGet(() -> history.needsFullBuild() || !own.rebuilds().isEmpty());
  }

  private EarlierFolder receiptsOf(Period folder, Table table) {
    Optional<PeriodLedger> planned = plannedLedger(folder);
    List<Object> state = planned.map(EarlierFolderFilter::stateOf).orElse(List.of());
    Cached cached = cache.get(folder);
    if (cached == null || !cached.ledgerState().equals(state)) {
      PeriodLedger ledger = planned.orElseGet(() -> context.stores().ledger().period(folder));
      cached = new Cached(state, EarlierFolder.read(ledger, table));
      cache.put(folder, cached);
    }
    return cached.receipts();
  }

  private static List<Object> stateOf(PeriodLedger ledger) {
    return List.of(ledger.history(), lastCommit(ledger), ledger.live().map(LiveBuild::log));
  }

  private static int lastCommit(PeriodLedger ledger) {
    return ledger.history().revision().map(Revision::verdict).orElse(0);
  }

  private Optional<PeriodLedger> plannedLedger(Period folder) {
    return context.activities().apply(folder).map(unused -> context.poller().period(folder));
  }

  /**
   * The last commits of the earlier periods, if 0.1.0 began this period's revision. Such a period
   * skips files until one of those commits passes records on, so it looks again after each.
   */
  List<Integer> commitsToWatch(PeriodScope scope) {
    if (scope.history().revision().filter(it -> !it.base().maxLeadIsKnown()).isEmpty()) {
      return List.of();
    }
    return PeriodFeeds.of(scope.table()).earlierFoldersOf(period).stream()
        .map(folder -> plannedLedger(folder).map(EarlierFolderFilter::lastCommit).orElse(0))
        .toList();
  }

  /** Forgets the undecided files, before a new listing offers those that are still there. */
  void forgetUndecided() {
    undecided.clear();
  }

  /** Forgets the undecided files too. The next listing brings them back. */
  void startOver() {
    undecided.clear();
    releaseReceipts();
  }

  void releaseReceipts() {
    cache.clear();
  }
}
