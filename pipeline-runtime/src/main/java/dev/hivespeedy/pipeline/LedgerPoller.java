package dev.hivespeedy.pipeline;

import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Keeps one process's view of the ledger up to date. It polls three things:
 *
 * <ul>
 *   <li>the index, which is the listing of {@code builds/}, for new builds;
 *   <li>each period whose build or commit is in progress, at its {@link PollRate};
 *   <li>the periods at rest, with one listing in each round of 30 seconds. That listing covers a
 *       day of hours or a month of days, and the next round takes the next day or month.
 * </ul>
 *
 * <p>So the number of requests depends on the work in progress, and not on the number of periods.
 */
public final class LedgerPoller {
  /** The shortest pause between two polls. */
  public static final Duration TICK = Duration.ofMillis(100);

  public static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(2);

  /** The longest pause between two polls. */
  static final Duration ROUND = Duration.ofSeconds(30);

  private static final Duration SECOND = Duration.ofSeconds(1);
  private static final Duration LONGEST_NAP = Duration.ofSeconds(5);

  private final Ledger ledger;
  private final PollingProcess process;
  private final NavigableMap<Period, PolledPeriod> periods =
      new TreeMap<>(Comparator.reverseOrder());
  private final Rotation<String> groupRotation = new Rotation<>();
  private final PeriodTurns turns = new PeriodTurns();
  private NavigableMap<Period, List<BuildId>> index = new TreeMap<>();
  private @Nullable Table settings;
  private Instant newsAt = Instant.EPOCH;
  private Instant indexReadAt = Instant.EPOCH;
  private Instant due = Instant.MIN;
  private Instant indexDue = Instant.MIN;
  private Instant roundDue = Instant.MIN;
  private Instant logsDue = Instant.MAX;
  private Duration longestNap = TICK;

  /** Creates the planner's poller. */
  public LedgerPoller(Ledger ledger) {
    this(ledger, PollingProcess.PLANNER);
  }

  public LedgerPoller(Ledger ledger, PollingProcess process) {
    this.ledger = ledger;
    this.process = process;
  }

  /** Makes the polls that are due. Returns false if none was. */
  public boolean refresh(Table table, Instant now) {
    boolean edited = !table.equals(settings);
    if (now.isBefore(due) && !edited) {
      return false;
    }
    settings = table;
    due = now.plus(PAUSE_AFTER_FAILURE); // This stands if the store fails below.
    if (edited) {
      newsAt = now;
      roundDue = Instant.MIN;
    }
    boolean newRound = !now.isBefore(roundDue);
    if (newRound || !now.isBefore(indexDue)) {
      readIndex(newRound, now);
    }
    if (newRound) {
      pollRestingPeriods(table, roundDue.equals(Instant.MIN), now);
    }
    pollActivePeriods(now);
    roundDue = newRound ? now.plus(ROUND) : roundDue;
    schedule(table, now);
    return true;
  }

  /** Lists the index, and reads each period in which it shows a build that is not known yet. */
  private void readIndex(boolean newRound, Instant now) {
    NavigableMap<Period, List<BuildId>> listed =
        ledger.builds().stream()
            .collect(Collectors.groupingBy(BuildId::period, TreeMap::new, Collectors.toList()));
    List<Period> added = listed.keySet().stream().filter(it -> !periods.containsKey(it)).toList();
    List<PolledPeriod> behind =
        periods.values().stream()
            .filter(it -> it.hasUnknownBuild(listed.getOrDefault(it.period(), List.of())))
            .filter(it -> newRound || !builds(it.period()).equals(listed.get(it.period())))
            .toList();
    ledger.parallel().forEach(behind, period -> period.check(now));
    for (PeriodLedger read : ledger.parallel().map(added, ledger::period)) {
      periods.put(read.period(), new PolledPeriod(read, now));
    }
    index.keySet().stream().filter(period -> !listed.containsKey(period)).forEach(periods::remove);
    newsAt = listed.equals(index) ? newsAt : now;
    index = listed;
    indexReadAt = now;
  }

  /** Reads one group of the periods at rest, or {@code all}, and the Held ones that have a turn. */
  private void pollRestingPeriods(Table table, boolean all, Instant now) {
    List<PolledPeriod> resting = periods.values().stream().filter(it -> !it.isActive()).toList();
    turns.beginRound(
        resting.stream()
            .map(PolledPeriod::ledger)
            .filter(it -> index.containsKey(it.period()))
            .toList(),
        table,
        now);
    Map<String, List<PeriodLedger>> groups =
        resting.stream()
            .filter(period -> !period.wasCheckedAt(now))
            .map(PolledPeriod::ledger)
            .filter(period -> all || !period.history().isDamaged())
            .collect(Collectors.groupingBy(period -> Ledger.groupOf(period.period())));
    Set<String> chosen =
        all ? groups.keySet() : Set.copyOf(groupRotation.next(new TreeSet<>(groups.keySet()), 1));
    groups.keySet().retainAll(chosen);
    ledger
        .parallel()
        .forEach(groups.entrySet(), it -> ledger.checkGroup(it.getKey(), it.getValue()));

    List<PolledPeriod> held =
        resting.stream()
            .filter(it -> it.ledger().history().hold().isPresent())
            .filter(it -> turns.latest(it.period()).equals(now))
            .toList();
    ledger
        .parallel()
        .forEach(held, it -> it.pollHeld(groups.containsKey(Ledger.groupOf(it.period())), now));
  }

  private void pollActivePeriods(Instant now) {
    boolean all = roundDue.equals(Instant.MIN);
    boolean logs = !now.isBefore(logsDue);
    List<PolledPeriod> polled =
        active().stream().filter(period -> all || logs || period.isDue(now)).toList();
    ledger.parallel().forEach(polled, period -> period.poll(all, logs, process, now));
    logsDue = logs ? Instant.MAX : logsDue;
  }

  private void schedule(Table table, Instant now) {
    List<PolledPeriod> active = active();
    int dueBuilds = 0;
    for (PolledPeriod period : periods.values()) {
      boolean hasNews = period.takeNews(now);
      // The records of a build that is still filling lead to no new build.
      boolean pastWait =
          (hasNews || period.isActive())
              && !now.isBefore(PollRate.waitEnd(period.ledger(), table, now));
      newsAt = hasNews && (pastWait || !period.isActive()) ? now : newsAt;
      dueBuilds +=
          pastWait && period.isActive() && period.ledger().history().hold().isEmpty() ? 1 : 0;
    }
    var rate = new PollRate(table, now, dueBuilds);
    indexDue =
        process.awaitsNewBuilds()
            ? indexReadAt.plus(rate.ofIndex(index.keySet(), Duration.between(newsAt, indexReadAt)))
            : roundDue;
    due = ObjectUtils.min(roundDue, indexDue, logsDue);
    for (PolledPeriod period : active) {
      due = ObjectUtils.min(due, period.schedule(rate));
    }
    // Waking is most of a process's CPU at rest. The planner must still keep up with its sweeps.
    Duration idleNap =
        ObjectUtils.min(
            Duration.between(newsAt, now).dividedBy(12),
            table.source().sweepInterval().dividedBy(10),
            LONGEST_NAP);
    longestNap = due.isAfter(now.plus(SECOND)) ? ObjectUtils.max(SECOND, idleNap) : TICK;
  }

  private List<PolledPeriod> active() {
    return periods.values().stream().filter(PolledPeriod::isActive).toList();
  }

  /** Tells the poller that the caller has written a record, which may change what is due. */
  public void hurry() {
    due = Instant.MIN;
  }

  /** Makes the next {@link #refresh} read the index and every period, whatever the time. */
  public void readAllNext() {
    due = Instant.MIN;
    roundDue = Instant.MIN;
  }

  /** Has both logs of each build in progress read again no later than this moment. */
  public void readBy(Instant moment) {
    logsDue = ObjectUtils.min(logsDue, moment);
    due = ObjectUtils.min(due, moment);
  }

  /** How long a loop may sleep before it next calls {@link #refresh} and looks for edits. */
  public Duration nap(Instant now) {
    return due.isAfter(now.plus(TICK))
        ? ObjectUtils.min(longestNap, Duration.between(now, due))
        : TICK;
  }

  /** Whether nothing has happened for so long that the naps have grown to their longest. */
  public boolean isAtRest() {
    return longestNap.equals(LONGEST_NAP);
  }

  public PeriodTurns turns() {
    return turns;
  }

  /** The periods in the index, newest first. */
  public List<PeriodLedger> periods() {
    return index.descendingKeySet().stream().map(this::period).toList();
  }

  /** Returns any period. One that is not in the index is polled until it is {@link #release}d. */
  public PeriodLedger period(Period period) {
    return periods
        .computeIfAbsent(period, unused -> new PolledPeriod(ledger.period(period), indexReadAt))
        .ledger();
  }

  public void release(Period period) {
    periods.remove(period);
  }

  /** The period's builds that have a folder in the ledger. */
  public List<BuildId> builds(Period period) {
    return Collections.unmodifiableList(index.getOrDefault(period, List.of()));
  }
}
