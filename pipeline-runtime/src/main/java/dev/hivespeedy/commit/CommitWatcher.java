package dev.hivespeedy.commit;

import dev.hivespeedy.catalog.CatalogEntry;
import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PeriodLogger;
import dev.hivespeedy.pipeline.PeriodScope;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.PollingProcess;
import dev.hivespeedy.pipeline.move.WorkLocationCheck;
import dev.hivespeedy.status.Overview;
import dev.hivespeedy.status.PeriodReport;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The loop over all periods that need attention. It never fails: it reports an error in its status
 * and tries again. What it remembers only spares it from asking the store the same thing twice.
 */
public final class CommitWatcher {
  private static final Logger LOG = LoggerFactory.getLogger(CommitWatcher.class);
  private static final PeriodLogger PERIOD_LOG = new PeriodLogger(LOG);

  private final Supplier<Table> settings;
  private final PipelineStores storage;
  private final @Nullable CatalogEntry catalog;
  private final @Nullable CatalogUpdater catalogUpdater;
  private final InstantSource clock;
  private final MeterRegistry meters;
  private final LedgerPoller poller;
  private final DayMarkers days;
  private final SeenKeys seenKeys;
  private final PeriodReports reports = new PeriodReports();

  private final PeriodicTasks judging = new PeriodicTasks();
  private final PeriodicTasks cleaning = new PeriodicTasks();
  private final RepeatSchedule repeats = new RepeatSchedule();
  private boolean workLocationChecked;
  private boolean ownerChecked;
  private volatile @Nullable Period firstRun;
  private @Nullable RuntimeException failure;
  private Overview overview;

  public CommitWatcher(
      Supplier<Table> settings, PipelineStores storage, InstantSource clock, MeterRegistry meters) {
    this(
        settings,
        storage,
        Catalogs.entry(settings.get(), storage.table()).orElse(null),
        clock,
        meters);
  }

  public CommitWatcher(
      Supplier<Table> settings,
      PipelineStores storage,
      @Nullable CatalogEntry catalog,
      InstantSource clock,
      MeterRegistry meters) {
    this.settings = settings;
    this.storage = storage;
    this.catalog = catalog;
    this.catalogUpdater = catalog == null ? null : new CatalogUpdater(catalog, storage);
    this.clock = clock;
    this.meters = meters;
    this.days = new DayMarkers(storage);
    this.seenKeys = new SeenKeys(storage.ledger());
    this.poller = new LedgerPoller(storage.ledger(), PollingProcess.WATCHER);
    this.overview = new Overview(settings.get(), List.of(), "Reading the ledger");
    Committer.register(meters);
  }

  /** The periods that need attention, as of the last pass. Each pass makes a new one. */
  public Overview overview() {
    return overview;
  }

  /** Throws what the last pass failed with, if it failed. */
  public void checkLastPass() {
    if (failure != null) {
      throw failure;
    }
  }

  /** The same, but only for a record of a newer release, which no later pass will read either. */
  public void checkFormat() {
    if (failure instanceof LedgerException.NewerFormat) {
      throw failure;
    }
  }

  /** Reads the whole ledger's news at once, whatever the time, and acts on it. */
  public void catchUp() {
    poller.readAllNext();
    pass();
  }

  /** Does what is due. To be called after each {@link #nap}. */
  public void pass() {
    try {
      Table table = settings.get();
      if (!workLocationChecked) {
        new WorkLocationCheck(table, storage).run();
        workLocationChecked = true;
      }
      if (poller.refresh(table, clock.instant())) {
        attend(table);
      }
    } catch (RuntimeException e) {
      report(overview.periods(), e);
    }
    if (failure != null) {
      poller.readBy(clock.instant().plus(LedgerPoller.PAUSE_AFTER_FAILURE));
    }
  }

  public Duration nap() {
    return workLocationChecked ? poller.nap(clock.instant()) : LedgerPoller.PAUSE_AFTER_FAILURE;
  }

  private void attend(Table table) {
    if (!ownerChecked) {
      storage.ledger().checkOwner(table);
      storage.ledger().checkStore(storage.nonce());
      ownerChecked = true;
    }
    List<PeriodLedger> periods = poller.periods();
    List<Period> attended = periods.stream().map(PeriodLedger::period).toList();
    seenKeys.learn(table, periods);
    // Side by side and newest first, so that the periods of a backfill cannot hold up today's.
    Optional<RuntimeException> error = firstFailure(periods, period -> advance(table, period));
    repeats.advance(periods, clock.instant());
    Optional<RuntimeException> unmarked =
        days.mark(table.partitioning(), periods, poller.turns(), clock.instant());
    Optional<RuntimeException> inCatalog =
        Optional.ofNullable(catalogUpdater).flatMap(it -> it.look(table, clock.instant()));
    Optional<RuntimeException> unannounced =
        firstFailure(periods, period -> announce(table, period));
    List<PeriodReport> current = reports.of(periods);
    current.forEach(this::warnOfHold);
    report(
        current, error.or(() -> unmarked).or(() -> inCatalog).or(() -> unannounced).orElse(null));
    boolean mayRetire = unannounced.isEmpty() && unmarked.isEmpty();
    storage.parallel().forEach(periods, period -> cleanUp(table, period, mayRetire));

    judging.keepOnly(attended);
    cleaning.keepOnly(attended);
    if (catalogUpdater != null) {
      catalogUpdater.keepOnly(attended);
    }
  }

  private Optional<RuntimeException> firstFailure(
      List<PeriodLedger> periods, Function<PeriodLedger, Optional<RuntimeException>> step) {
    return storage.parallel().map(periods, step).stream().flatMap(Optional::stream).findFirst();
  }

  private Optional<RuntimeException> announce(Table table, PeriodLedger period) {
    return catalogUpdater == null
        ? Optional.empty()
        : catalogUpdater.announce(table, period, repeats.latest(period.period()), clock.instant());
  }

  private Optional<RuntimeException> advance(Table table, PeriodLedger period) {
    // A _SUCCESS can be deleted, or a hold's cause removed, with no trace in the ledger.
    Instant turn = poller.turns().latest(period.period());
    return judging.run(
        period.period(),
        List.of(table, period.changes(), seenKeys.count(), turn),
        clock.instant(),
        () ->
            new Committer(table, first(table, period), storage, catalog, period, clock, meters)
                .advance());
  }

  private void warnOfHold(PeriodReport report) {
    Period period = report.period();
    report
        .hold()
        .filter(hold -> !overview.period(period).flatMap(PeriodReport::hold).equals(report.hold()))
        .ifPresent(hold -> PERIOD_LOG.warn(period, "{} is Held: {}", period, hold.message()));
  }

  /** A failed clean-up is only a warning: the period stays committed. */
  private void cleanUp(Table table, PeriodLedger ledger, boolean mayRetire) {
    PeriodHistory history = ledger.history();
    if (history.decidedBuilds() == 0 || history.unfinished().isPresent() || history.isDamaged()) {
      return;
    }
    Instant now = clock.instant();
    Period period = ledger.period();
    List<BuildId> builds = poller.builds(period);
    boolean retire =
        mayRetire
            && ledger.live().isEmpty()
            && new PeriodScope(table, first(table, ledger), period, history).isRetired(now);
    String folder = FileKeys.periodFolder(table.partitioning(), period);
    cleaning.run(
        period,
        List.of(history.decidedBuilds(), builds, retire, repeats.latest(period)),
        now,
        () -> {
          try {
            new CleanUp(storage, ledger, folder).run(builds, retire);
          } catch (RuntimeException e) {
            PERIOD_LOG.warn(period, "Cannot clean up after {} yet: {}", period, describe(e));
            throw e;
          }
        });
  }

  /** Until the origin is recorded, every period counts as ours. */
  private Period first(Table table, PeriodLedger of) {
    if (firstRun == null && table.startFrom() == null) {
      firstRun = storage.ledger().firstRun().orElse(null);
    }
    return Stream.of(table.startFrom(), firstRun)
        .filter(Objects::nonNull)
        .findFirst()
        .orElse(of.period());
  }

  private void report(List<PeriodReport> periods, @Nullable RuntimeException cause) {
    String error = cause == null ? null : describe(cause);
    if (error != null && !error.equals(overview.error())) {
      LOG.warn("The watcher will try again: {}", error);
      LOG.debug("Cause", cause);
    }
    failure = cause;
    overview = new Overview(settings.get(), periods, error);
  }

  private static String describe(RuntimeException e) {
    return Objects.requireNonNullElse(e.getMessage(), e.toString());
  }
}
