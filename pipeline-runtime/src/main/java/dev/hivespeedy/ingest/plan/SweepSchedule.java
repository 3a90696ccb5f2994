package dev.hivespeedy.ingest.plan;

import java.time.Duration;
import java.time.Instant;

/** Decides when a period's folder is listed again. Only one listing of a period runs at a time. */
record SweepSchedule(Observations seen, Instant now) {
  /** How soon a listing that left a question open is repeated. */
  private static final Duration RETRY_PAUSE = Duration.ofSeconds(1);

  /** Whether the regular sweep is due. */
  boolean isDue() {
    if (seen.sweepDueSince() != null) {
      return isDueSince(seen.sweepDueSince());
    }
    long pause = seen.table().source().sweepInterval().toMillis();
    // With event time, periods share folders. Sweeping on one beat lets them share listings too.
    return isDueSince(
        seen.table().partitioning().eventTime() == null
            ? now.minusMillis(pause)
            : Instant.ofEpochMilli(now.toEpochMilli() - Math.floorMod(now.toEpochMilli(), pause)));
  }

  /**
   * Whether a sweep is needed now to get a conclusive listing that began at or after {@code
   * moment}.
   */
  boolean isDueSince(Instant moment) {
    RawFileStatus rawFiles = seen.rawFiles();
    boolean stale = rawFiles.sweptAt().isBefore(moment) && !now.isBefore(moment);
    boolean retry = rawFiles.inconclusive() && !now.isBefore(rawFiles.sweptAt().plus(RETRY_PAUSE));
    return !rawFiles.sweeping() && (stale || retry);
  }
}
