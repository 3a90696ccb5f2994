package dev.hivespeedy.commit;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildVerdict;
import dev.hivespeedy.pipeline.PeriodTurns;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/**
 * Writes the {@link DayMarker} of each day that has ended and has an hour in the ledger's index.
 */
final class DayMarkers {
  private final PipelineStores stores;
  private final PeriodicTasks marking = new PeriodicTasks();

  DayMarkers(PipelineStores stores) {
    this.stores = stores;
  }

  /** Writes the markers that are due. Returns a failure, if one may be missing because of it. */
  Optional<RuntimeException> mark(
      Partitioning partitioning, List<PeriodLedger> periods, PeriodTurns turns, Instant now) {
    if (partitioning.calendar().grain() != Grain.HOUR) {
      return Optional.empty();
    }
    Map<Period, List<PeriodLedger>> days =
        periods.stream()
            .collect(
                Collectors.groupingBy(
                    hour -> hour.period().day(), TreeMap::new, Collectors.toList()));
    marking.keepOnly(days.keySet());
    days.keySet().removeIf(day -> now.isBefore(partitioning.calendar().end(day)));
    return stores
        .parallel()
        .map(days.entrySet(), day -> mark(partitioning, day.getKey(), day.getValue(), turns, now))
        .stream()
        .flatMap(Optional::stream)
        .findFirst();
  }

  /** Looks at the day again after each commit of an hour, and when its oldest hour has a turn. */
  private Optional<RuntimeException> mark(
      Partitioning partitioning,
      Period day,
      List<PeriodLedger> hours,
      PeriodTurns turns,
      Instant now) {
    List<Optional<Integer>> commits =
        hours.stream()
            .map(hour -> hour.history().lastSucceeded().map(BuildVerdict::number))
            .toList();
    Instant turn = turns.latest(hours.get(hours.size() - 1).period());
    return marking.run(
        day,
        List.of(commits, turn),
        now,
        () -> DayMarker.of(stores, partitioning, day).forEach(marker -> marker.place(hours)));
  }
}
