package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.plan.PeriodPlanner.State;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.Epoch;
import dev.hivespeedy.ledger.model.TableOrigin;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Encoding;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodCalendar;
import dev.hivespeedy.table.Rebuild;
import dev.hivespeedy.table.SourceLayout;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import org.slf4j.LoggerFactory;

/** Step 1, Plan: decides which periods need attention, and gives it to the newest first. */
public final class Planner {
  /** A period begins a build only while fewer newer ones than this are building. */
  private static final int MAX_BUILDING = 4;

  private static final Duration EPOCH_CHECK = Duration.ofSeconds(20);

  private final Planning planning;
  private final SourceLayout layout;
  private final Partitioning partitioning;
  private final PeriodCalendar calendar;
  private final Period firstRun;
  private final NavigableMap<Period, PeriodPlanner> periods =
      new TreeMap<>(Comparator.reverseOrder());
  private List<Rebuild> rebuilds = List.of();
  private Period first;
  private Period current;
  private Instant epochCheckedAt;

  /** Takes an epoch, and goes on from the given state. */
  public Planner(
      Table table,
      PipelineStores storage,
      RunMode mode,
      UUID run,
      Planning.Output output,
      List<AdmittedFiles.Saved> restored,
      Instant now) {
    Ledger ledger = storage.ledger();
    layout = table.source().layout();
    partitioning = table.partitioning();
    calendar = partitioning.calendar();
    var sweeper = new Sweeper(storage, layout, partitioning);
    TableOrigin origin = ledger.origin(table, now);
    firstRun = origin.firstRun();
    first = Objects.requireNonNullElse(table.startFrom(), firstRun);
    Epoch epoch = ledger.epochs().take(table.pipeline(), run, storage.nonce(), now);
    planning =
        new Planning(
            storage,
            origin,
            new LedgerPoller(ledger),
            sweeper,
            new Readings(),
            epoch,
            mode,
            output);
    current = calendar.periodAt(now);
    epochCheckedAt = now;

    output.order(new PlannerMessage.Started(epoch));
    table.recordsBefore(first).ifPresent(LoggerFactory.getLogger(Planner.class)::warn);
    for (AdmittedFiles.Saved saved : restored) {
      var intake = new AdmittedFiles(saved);
      Period period = intake.build().period();
      periods.put(period, new PeriodPlanner(period, planning, intake));
      intake.sealOrder().ifPresent(output::order);
    }
    Set<Period> done = done(ledger, table, now);
    duePeriods(table, storage, now).stream()
        .filter(period -> !done.contains(period))
        .forEach(this::track);
  }

  /** Those that the index can be trusted with. A lifecycle rule may have taken recent ones out. */
  private Set<Period> done(Ledger ledger, Table table, Instant now) {
    Instant horizon = now.minus(table.lateFiles().horizon());
    Set<Period> abandoned = new HashSet<>(ledger.abandoned());
    return ledger.periods().stream()
        .filter(period -> calendar.end(period).isBefore(horizon) && !abandoned.contains(period))
        .collect(Collectors.toSet());
  }

  private List<Period> duePeriods(Table table, PipelineStores storage, Instant now) {
    List<Period> all = calendar.range(first, current).toList();
    if (planning.mode() == RunMode.CONTINUOUS) {
      return all;
    }
    return all.subList(0, NewestRawFile.indexIn(all, layout, storage) + 1).stream()
        .filter(period -> PeriodSchedule.of(table, period, RunMode.ONCE).waitIsOver(now))
        .toList();
  }

  /** A file of a period that has not begun is left to that period's first sweep. */
  public void notified(StoredFile file) {
    layout.periodOf(file.key()).filter(source -> source.compareTo(current) <= 0).stream()
        .flatMap(source -> partitioning.fedBy(source).stream())
        .filter(period -> periods.containsKey(period) || period.compareTo(first) >= 0)
        .forEach(period -> track(period).notified(file));
  }

  /** Does what is due. True if every period whose wait is over is settled. */
  public boolean pass(Table table, Optional<Encoding> newEncoding, Instant now) {
    if (!now.isBefore(epochCheckedAt.plus(EPOCH_CHECK))) {
      planning.checkNewest();
      epochCheckedAt = now;
    }
    trackNewPeriods(table, now);
    planning.sweeper().nextRound();
    try {
      return stepAll(table, newEncoding, now);
    } finally {
      // Whatever has failed since, a checkpoint must not find a file admitted and not handed out.
      planning.output().read(planning.readings().take());
    }
  }

  private boolean stepAll(Table table, Optional<Encoding> newEncoding, Instant now) {
    // The periods that one raw file feeds are sealed together.
    int maxBuilding = Math.max(MAX_BUILDING, partitioning.fedBy(current).size() + 1);
    boolean settled = true;
    int building = 0;
    for (var entries = periods.entrySet().iterator(); entries.hasNext(); ) {
      var entry = entries.next();
      boolean cold = entry.getValue().isCold();
      boolean due = PeriodSchedule.of(table, entry.getKey(), planning.mode()).waitIsOver(now);
      boolean room = building < maxBuilding;
      State state =
          cold && !room
              ? State.LOOKING
              : entry.getValue().step(table, newEncoding, first, now, room);
      if (state == State.RETIRED && planning.follower().builds(entry.getKey()).isEmpty()) {
        planning.follower().release(entry.getKey());
        entries.remove();
      }
      // Reading a cold period costs requests too, so a long rebuild list is taken a few at a time.
      building += due && (state == State.BUILDING || cold) ? 1 : 0;
      settled &= !due || state == State.SETTLED || state == State.RETIRED;
    }
    return settled;
  }

  /** How long to sleep after a pass that has found all settled. */
  Duration nap(Instant now) {
    return planning.follower().nap(now);
  }

  private void trackNewPeriods(Table table, Instant now) {
    if (planning.follower().refresh(table, now)) {
      planning.follower().periods().stream().map(PeriodLedger::period).forEach(this::track);
    }
    while (planning.mode() == RunMode.CONTINUOUS && !now.isBefore(calendar.end(current))) {
      current = calendar.next(current);
      if (current.compareTo(first) >= 0) {
        track(current);
      }
    }
    Period before = first;
    first = Objects.requireNonNullElse(table.startFrom(), firstRun);
    if (first.compareTo(before) < 0 && planning.mode() == RunMode.CONTINUOUS) {
      calendar
          .range(first, before)
          .filter(period -> period.compareTo(current) <= 0)
          .forEach(this::track);
    }
    if (!table.rebuilds().equals(rebuilds)) {
      rebuilds = table.rebuilds();
      rebuilds.stream()
          .flatMap(rebuild -> calendar.range(rebuild.from(), rebuild.to()))
          .filter(period -> period.compareTo(current) <= 0)
          .forEach(this::track);
    }
  }

  private PeriodPlanner track(Period period) {
    return periods.computeIfAbsent(period, unused -> new PeriodPlanner(period, planning, null));
  }

  public List<AdmittedFiles.Saved> save() {
    return periods.values().stream()
        .flatMap(planner -> planner.intake().stream())
        .map(AdmittedFiles::save)
        .toList();
  }
}
