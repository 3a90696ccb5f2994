package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Decides when a period's clean-up and its entry in the catalog are done again, in case a replaced
 * process has written something since. A period is due every 10 minutes, but only one is taken in 2
 * minutes: first the newest that has had no repeat since its last verdict, and otherwise the one
 * that has waited longest. No I/O.
 */
final class RepeatSchedule {
  private static final Duration INTERVAL = Duration.ofMinutes(10);
  private static final Duration SPACING = Duration.ofMinutes(2);

  private record Run(Period period, int nextVerdict, Instant at, boolean isRepeat) {}

  private static final Comparator<Run> MOST_URGENT_FIRST =
      Comparator.comparing((Run run) -> run.isRepeat() ? run.at() : Instant.MIN)
          .thenComparing(Run::period, Comparator.reverseOrder());

  private Map<Period, Run> latest = Map.of();
  private Instant nextAllowed = Instant.MIN;

  /** Makes one of the periods due, if it is time for one. */
  void advance(List<PeriodLedger> periods, Instant now) {
    Map<Period, Run> runs = new HashMap<>();
    for (PeriodLedger ledger : periods) {
      var first = new Run(ledger.period(), ledger.history().nextVerdict(), now, false);
      Run known = latest.getOrDefault(ledger.period(), first);
      runs.put(ledger.period(), known.nextVerdict() == first.nextVerdict() ? known : first);
    }
    runs.values().stream()
        .filter(run -> !now.isBefore(nextAllowed) && !now.isBefore(run.at().plus(INTERVAL)))
        .min(MOST_URGENT_FIRST)
        .ifPresent(
            run -> {
              runs.put(run.period(), new Run(run.period(), run.nextVerdict(), now, true));
              nextAllowed = now.plus(SPACING);
            });
    latest = runs;
  }

  /** When the period last became due. It must be one of those given to {@link #advance}. */
  Instant latest(Period period) {
    return Objects.requireNonNull(latest.get(period)).at();
  }
}
