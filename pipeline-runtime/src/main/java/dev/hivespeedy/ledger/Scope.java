package dev.hivespeedy.ledger;

import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Rebuild;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import java.util.List;

/**
 * Whether a period is still the pipeline's business. Pure.
 *
 * @param first the first period that is ours without a rebuild
 */
public record Scope(Table table, Period first, Period period, History history) {
  /** The rebuilds that name this period and that no commit has satisfied. */
  public List<String> rebuilds() {
    return table.rebuilds().stream()
        .filter(rebuild -> rebuild.covers(period))
        .map(Rebuild::name)
        .filter(name -> !history.hasRebuilt(name))
        .toList();
  }

  /** It lies before the first, and nothing of ours is in it or asked for. */
  public boolean isUnwanted() {
    return period.compareTo(first) < 0 && history.revision().isEmpty() && rebuilds().isEmpty();
  }

  /** Nothing but a new rebuild could give the period another build. */
  public boolean isRetired(Instant now) {
    return isUnwanted()
        || (rebuilds().isEmpty()
            && !awaitsSpill()
            && history.isBeyond(table.lateFiles().horizon(), now));
  }

  /**
   * It is committed, and a later period's raw files may have rows for it that no listing has seen.
   */
  public boolean awaitsSpill() {
    return table.partitioning().feeders(period).size() > 1
        && history
            .revision()
            .filter(revision -> revision.asOf().isBefore(table.lastWaitEnd(period)))
            .isPresent();
  }
}
