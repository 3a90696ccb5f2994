package dev.hivespeedy.table;

import dev.hivespeedy.api.Grain;
import dev.hivespeedy.api.HiveSpeedyTableSpec;
import dev.hivespeedy.api.PartitioningSpec;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.api.PipelineStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Which periods are held to {@code latencyObjective}, and by when each must be committed. Pure.
 *
 * @param latency the time allowed from a period's end to its {@code _SUCCESS}
 */
public record Objective(PeriodCalendar calendar, Duration latency, @Nullable Period startFrom) {
  public static Objective of(Table table) {
    return new Objective(
        table.partitioning().calendar(), table.latencyObjective(), table.startFrom());
  }

  /** Passes over mistakes elsewhere in the spec, since a table runs on after an invalid edit. */
  public static Optional<Objective> of(HiveSpeedyTableSpec spec) {
    PartitioningSpec partitioning = spec.table().partitioning();
    Grain grain = partitioning.period();
    var ignored = new Problems();
    Period startFrom =
        ignored
            .optional("", spec.startFrom(), text -> FieldParsers.period(text, grain))
            .orElse(null);
    return ignored
        .optional("", partitioning.timeZone(), FieldParsers::zone)
        .flatMap(
            zone ->
                ignored
                    .optional("", spec.latencyObjective(), Durations::parse)
                    .map(
                        latency ->
                            new Objective(new PeriodCalendar(grain, zone), latency, startFrom)));
  }

  private Instant deadline(Period period) {
    return calendar.end(period).plus(latency);
  }

  /** The first period that counts. The one in which a table began, and all before, are backfill. */
  public Period firstAfter(Period began) {
    return ours(calendar.next(began));
  }

  /**
   * The oldest period, from {@code first} on, that has had no {@code _SUCCESS}.
   *
   * @param listed by the watcher, oldest first
   */
  public Period due(Period first, List<PeriodStatus> listed) {
    Period from = ours(first);
    // The watcher lists no older period that is done, so a gap before this one means nothing.
    Period recent =
        listed.size() < PipelineStatus.RECENT_PERIODS
            ? from
            : Period.parse(listed.get(listed.size() - PipelineStatus.RECENT_PERIODS).period());
    Period due = later(from, recent);
    for (PeriodStatus status : listed) {
      Period period = Period.parse(status.period());
      if (status.revision() == 0 && period.compareTo(from) >= 0 && period.compareTo(due) <= 0) {
        return period;
      }
      if (period.equals(due)) {
        due = calendar.next(due);
      }
    }
    return due;
  }

  /** False on a table's first day, and before {@code startFrom}. */
  public boolean isInForce(Period due, Instant now) {
    return !now.isBefore(calendar.start(ours(due)));
  }

  /** Zero until the deadline. */
  public Duration overdue(Period due, Instant now) {
    Duration overdue = Duration.between(deadline(ours(due)), now);
    return overdue.isNegative() ? Duration.ZERO : overdue;
  }

  private Period ours(Period period) {
    return startFrom == null ? period : later(period, startFrom);
  }

  private static Period later(Period a, Period b) {
    return a.compareTo(b) > 0 ? a : b;
  }
}
