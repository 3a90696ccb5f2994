package dev.hivespeedy.monitor;

import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.status.PeriodReport;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The newest periods that the watcher no longer follows, so that a short horizon or a restart
 * leaves a history to show. They are read once, off the watcher's thread, which alone calls this.
 */
final class Archive {
  private static final Logger LOG = LoggerFactory.getLogger(Archive.class);
  private static final Duration PAUSE = Duration.ofSeconds(10);

  private record Read(List<PeriodReport> periods, Optional<Period> firstRun) {}

  private final Storage storage;
  private final NavigableMap<Period, PeriodReport> retired = new TreeMap<>();
  private Map<Period, PeriodReport> followed = Map.of();
  private @Nullable CompletableFuture<Read> reading;
  private Instant readAgain = Instant.MIN;
  private @Nullable Period firstRun;
  private boolean stale = true;
  private boolean whole;

  Archive(Storage storage) {
    this.storage = storage;
  }

  /** What the watcher follows, and what came before. */
  View around(Overview overview, Instant now) {
    follow(overview.periods());
    if (reading != null && reading.isDone()) {
      takeIn(reading);
      reading = null;
    }
    // Periods from the archive alone would pass for all that there are.
    boolean watching = overview.error() == null || !followed.isEmpty();
    if (reading == null && stale && watching && !now.isBefore(readAgain)) {
      stale = false;
      readAgain = now.plus(PAUSE);
      Set<Period> known = followed.keySet();
      reading = CompletableFuture.supplyAsync(() -> read(known), storage.parallel().executor());
    }
    while (retired.size() > PipelineStatus.RECENT_PERIODS) {
      retired.pollFirstEntry();
    }
    Map<Period, PeriodReport> all = new TreeMap<>(retired);
    all.putAll(followed);
    var both = new Overview(overview.table(), List.copyOf(all.values()), overview.error());
    return new View(both, firstRun, whole, now);
  }

  private void follow(List<PeriodReport> periods) {
    Map<Period, PeriodReport> current =
        periods.stream().collect(Collectors.toMap(PeriodReport::period, report -> report));
    for (PeriodReport last : followed.values()) {
      if (!current.containsKey(last.period())) {
        retire(last);
        // It was abandoned, or another watcher finished it.
        stale |= last.state() != PeriodState.COMMITTED || last.build().isPresent();
      }
    }
    followed = current;
  }

  private void retire(PeriodReport report) {
    if (report.committed().isPresent()) {
      retired.put(report.period(), report);
    }
  }

  private void takeIn(CompletableFuture<Read> done) {
    try {
      Read read = Parallel.await(done);
      read.periods().forEach(this::retire);
      firstRun = read.firstRun().orElse(null);
      stale |= firstRun == null; // The ingest job is yet to start.
      whole = true;
    } catch (RuntimeException e) {
      LOG.warn("Cannot read the periods that are past their horizon yet: {}", e.getMessage());
      stale = true;
    }
  }

  /** One at a time: a commit that is waiting for the same threads matters more. */
  private Read read(Set<Period> known) {
    Ledger ledger = storage.ledger();
    List<PeriodReport> periods =
        ledger.periods().stream()
            .sorted(Comparator.reverseOrder())
            .limit(PipelineStatus.RECENT_PERIODS)
            .filter(period -> !known.contains(period))
            .map(period -> PeriodReport.of(ledger.period(period)))
            .toList();
    return new Read(periods, ledger.firstRun());
  }
}
