package dev.hivespeedy.pipeline;

import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Keeps up with the periods that need attention. It polls at the {@link PollRate} of the most
 * urgent, and what a poll costs does not depend on the table's age.
 */
public final class LedgerPoller {
  /** The shortest {@link #nap}. */
  public static final Duration TICK = Duration.ofMillis(100);

  public static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(2);

  private static final Duration LONG_NAP = Duration.ofSeconds(1);
  private static final Duration QUIET_PERIOD_PAUSE = Duration.ofSeconds(30);
  private static final Duration CHECK_PAUSE = PeriodLedger.DORMANT_PAUSE;

  private final Ledger ledger;
  private final Map<Period, PeriodLedger> periods = new HashMap<>();
  private NavigableMap<Period, List<BuildId>> index = new TreeMap<>();
  private @Nullable Table settings;
  private Instant newsAt = Instant.EPOCH;
  private Instant due = Instant.MIN;
  private Instant quietPeriodsDue = Instant.MIN;
  private Instant checkDue = Instant.MIN;
  private long changes;

  public LedgerPoller(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Reads what is new, if it is time to. True if it did read. */
  public boolean refresh(Table table, Instant now) {
    boolean edited = !table.equals(settings);
    if (now.isBefore(due) && !edited) {
      return false;
    }
    settings = table;
    due = now.plus(PAUSE_AFTER_FAILURE);
    NavigableMap<Period, List<BuildId>> listed =
        ledger.builds().stream()
            .collect(Collectors.groupingBy(BuildId::period, TreeMap::new, Collectors.toList()));
    boolean check = !now.isBefore(checkDue);
    boolean all = check || edited || !now.isBefore(quietPeriodsDue);
    Set<Period> moving = new TreeSet<>(listed.keySet());
    if (all) {
      moving.addAll(periods.keySet());
      if (!check && !edited && !quietPeriodsDue.equals(Instant.MIN)) {
        moving.removeIf(period -> isDormant(period, listed, now));
      }
    } else {
      moving.removeIf(period -> !mayMove(period, listed));
    }
    ledger
        .parallel()
        .map(moving, period -> read(period, check))
        .forEach(read -> periods.put(read.period(), read));
    index.keySet().stream().filter(period -> !listed.containsKey(period)).forEach(periods::remove);
    newsAt = edited || !listed.equals(index) ? now : newsAt;
    index = listed;
    if (all) {
      quietPeriodsDue = now.plus(QUIET_PERIOD_PAUSE);
    }
    if (check) {
      checkDue = now.plus(CHECK_PAUSE);
    }
    pace(table, now);
    return true;
  }

  private PeriodLedger read(Period period, boolean check) {
    PeriodLedger known = periods.get(period);
    if (known == null) {
      return ledger.period(period);
    }
    if (check || known.history().isDamaged()) {
      known.check();
    } else {
      known.refresh();
    }
    return known;
  }

  /** Makes the next {@link #refresh} read every period, whatever the time. */
  public void hurry() {
    due = Instant.MIN;
    quietPeriodsDue = Instant.MIN;
  }

  /** How long a loop may sleep before it next calls {@link #refresh}, and looks for edits. */
  public Duration nap(Instant now) {
    return due.isAfter(now.plus(LONG_NAP)) ? LONG_NAP : TICK;
  }

  /** For a caller that waits for something: the next read is no later than this. */
  public void readBy(Instant moment) {
    due = moment.isBefore(due) ? moment : due;
  }

  /** The periods that need attention, newest first. */
  public List<PeriodLedger> periods() {
    return index.descendingKeySet().stream().map(this::period).toList();
  }

  /** Any period. One that is not in the index is followed, seldom, until it is released. */
  public PeriodLedger period(Period period) {
    return periods.computeIfAbsent(period, ledger::period);
  }

  public void release(Period period) {
    periods.remove(period);
  }

  /** The period's builds that have a folder in the ledger. */
  public List<BuildId> builds(Period period) {
    return Collections.unmodifiableList(index.getOrDefault(period, List.of()));
  }

  /** Committed and Held periods rarely change but by a new build, which shows in the index. */
  private boolean mayMove(Period period, Map<Period, List<BuildId>> listed) {
    PeriodLedger known = periods.get(period);
    if (known == null || !builds(period).equals(listed.get(period))) {
      return true;
    }
    if (known.history().isDamaged()) {
      return false;
    }
    boolean held = known.history().hold().isPresent();
    return known.history().unfinished().isPresent()
        || known.live().filter(live -> !held || !live.isAtRest()).isPresent();
  }

  private boolean isDormant(Period period, Map<Period, List<BuildId>> listed, Instant now) {
    return !mayMove(period, listed) && period(period).isDormant(now);
  }

  private void pace(Table table, Instant now) {
    long before = changes;
    changes = 0;
    PollRate pace = PollRate.byTheClock(table, now);
    for (PeriodLedger period : periods.values()) {
      PollRate own = PollRate.of(period, table, now);
      changes += own == PollRate.FILLING ? 0 : period.changes();
      pace = own.compareTo(pace) < 0 ? own : pace;
    }
    newsAt = changes == before ? newsAt : now;
    due = now.plus(pace.pauseAfter(Duration.between(newsAt, now)));
    readBy(quietPeriodsDue);
  }
}
