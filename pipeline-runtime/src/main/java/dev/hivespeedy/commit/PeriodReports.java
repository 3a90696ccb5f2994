package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.status.PeriodReport;
import dev.hivespeedy.table.Period;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Caches a report on each period, and makes it anew only when the period has a new record. */
final class PeriodReports {
  private record Made(PeriodLedger from, long changes, PeriodReport report) {
    boolean standsFor(PeriodLedger ledger) {
      return from.equals(ledger) && changes == ledger.changes();
    }
  }

  private Map<Period, Made> made = Map.of();

  /** Returns the reports, oldest period first. */
  List<PeriodReport> of(List<PeriodLedger> periods) {
    Map<Period, Made> current = new TreeMap<>();
    for (PeriodLedger ledger : periods) {
      Made before = made.get(ledger.period());
      current.put(
          ledger.period(),
          before != null && before.standsFor(ledger)
              ? before
              : new Made(ledger, ledger.changes(), PeriodReport.of(ledger)));
    }
    made = current;
    return current.values().stream().map(Made::report).toList();
  }
}
