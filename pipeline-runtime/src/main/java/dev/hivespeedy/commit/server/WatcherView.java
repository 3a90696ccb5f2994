package dev.hivespeedy.commit.server;

import dev.hivespeedy.status.Overview;
import dev.hivespeedy.table.Objective;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All that a request to the watcher is answered from.
 *
 * @param firstRun the period in which the pipeline first ran; null until the ingest job has
 * @param isRead the periods in progress are known
 * @param isWhole so are those that are past their horizon
 * @param failingSince the end of the first of the passes that have failed in a row
 * @param passedAt when the watcher last ended a pass
 */
record WatcherView(
    Overview overview,
    @Nullable Period firstRun,
    boolean isRead,
    boolean isWhole,
    @Nullable Instant failingSince,
    Instant passedAt) {
  Table table() {
    return overview.table();
  }

  Objective objective() {
    return Objective.of(table());
  }

  /** The last minutes of a first day's wait fall on the second, and are not held to it either. */
  boolean isObjectiveInForce(Instant now) {
    return overview.next(now).compareTo(firstOnTime(now)) >= 0;
  }

  /** The first period that is held to the objective. */
  Period firstOnTime(Instant now) {
    return objective()
        .firstAfter(Objects.requireNonNullElse(firstRun, overview.calendar().periodAt(now)));
  }
}
