package dev.hivespeedy.monitor;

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
 * @param isWhole the ledger has been read, so that what is absent here is absent there
 * @param passedAt when the watcher last ended a pass
 */
record View(Overview overview, @Nullable Period firstRun, boolean isWhole, Instant passedAt) {
  Table table() {
    return overview.table();
  }

  Objective objective() {
    return Objective.of(table());
  }

  /** The first period that is held to the objective. */
  Period firstOnTime(Instant now) {
    return objective()
        .firstAfter(Objects.requireNonNullElse(firstRun, overview.calendar().periodAt(now)));
  }
}
