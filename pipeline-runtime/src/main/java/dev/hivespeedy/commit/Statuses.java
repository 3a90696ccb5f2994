package dev.hivespeedy.commit;

import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.History;
import dev.hivespeedy.ledger.Hold;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.LiveBuild;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.Revision;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.Totals;
import dev.hivespeedy.ledger.Verdict.Commit;
import dev.hivespeedy.table.Period;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Periods as people and the operator see them. */
public final class Statuses {
  private Statuses() {}

  /** Reads every period that the ledger knows. The cost grows with the table's age. */
  public static List<PeriodStatus> readAll(Storage storage) {
    Ledger ledger = storage.ledger();
    Set<Period> indexed = ledger.builds().stream().map(BuildId::period).collect(Collectors.toSet());
    Set<Period> abandoned = new HashSet<>(ledger.abandoned());
    abandoned.removeAll(indexed);
    Set<Period> periods = new HashSet<>(ledger.periods());
    periods.addAll(indexed);
    return of(storage.parallel().map(periods, ledger::period)).stream()
        .filter(
            status -> status.revision() > 0 || !abandoned.contains(Period.parse(status.period())))
        .toList();
  }

  /** Oldest first. */
  static List<PeriodStatus> of(Collection<PeriodLedger> periods) {
    return periods.stream()
        .sorted(Comparator.comparing(PeriodLedger::period))
        .map(Statuses::of)
        .toList();
  }

  private static PeriodStatus of(PeriodLedger ledger) {
    History history = ledger.history();
    Optional<Revision> revision = history.revision();
    Optional<Hold> hold = history.hold();
    Totals totals =
        revision
            .map(Revision::totals)
            .or(() -> history.unfinished().map(Commit::totals))
            .or(() -> ledger.live().map(Statuses::soFar))
            .orElse(Totals.NONE);
    return new PeriodStatus(
        ledger.period().toString(),
        state(ledger),
        revision.map(Revision::number).orElse(0),
        totals.rows(),
        totals.rejected(),
        totals.rawFiles(),
        history.setAside().size(),
        hold.map(Hold::reason).orElse(null),
        hold.map(Hold::message).orElse(null),
        revision.map(Revision::committedAt).map(Statuses::inSeconds).orElse(null),
        history.firstSuccessAt().map(Statuses::inSeconds).orElse(null));
  }

  private static String inSeconds(Instant time) {
    return time.truncatedTo(ChronoUnit.SECONDS).toString();
  }

  private static PeriodState state(PeriodLedger ledger) {
    History history = ledger.history();
    if (history.hold().isPresent()) {
      return PeriodState.HELD;
    }
    if (!history.needsFullBuild()) {
      return PeriodState.COMMITTED;
    }
    boolean sealed =
        history.unfinished().isPresent()
            || ledger.live().filter(live -> live.log().isSealed()).isPresent();
    return sealed ? PeriodState.SEALED : PeriodState.OPEN;
  }

  private static Totals soFar(LiveBuild live) {
    return new Totals(
        live.log().receipts().size(),
        live.log().recordsRead(),
        live.work().rows(),
        live.work().rejected(),
        live.work().chunks().size(),
        0);
  }
}
