package dev.hivespeedy.ingest.plan;

import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** P6: once all that came before the period's end has been read, it is rolled and converted. */
final class PeriodEnd {
  private @Nullable Set<String> awaited;
  private boolean flushed;

  /** True once for each build, when its writers are to be flushed. */
  boolean isReached(AdmittedFiles intake, RawFiles rawFiles, PeriodSchedule schedule, Instant now) {
    if (flushed || schedule.waitIsOver(now)) {
      return false;
    }
    rawFiles.sweepSince(schedule.end(), now);
    if (awaited == null && rawFiles.isTakenAsOf(schedule.end())) {
      awaited = new HashSet<>(intake.keysInFlight());
    }
    if (awaited != null) {
      awaited.removeIf(key -> intake.inFlight(key) == null);
      flushed = awaited.isEmpty();
    }
    return flushed;
  }
}
