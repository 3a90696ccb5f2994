package dev.hivespeedy.ledger.model;

import java.time.Instant;
import java.util.Optional;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * Says how a build's raw files were found, and when the last ones were read. It serves the metrics.
 *
 * @param swept how many files a sweep found before any notification did
 */
public record Arrivals(
    long swept, @Nullable Instant lastNotifiedAt, @Nullable Instant lastSweptAt) {
  public static final Arrivals NONE = new Arrivals(0, null, null);

  static Arrivals of(LogEntry.Receipt receipt, Instant at) {
    return receipt.notified() ? new Arrivals(0, at, null) : new Arrivals(1, null, at);
  }

  public Arrivals plus(Arrivals other) {
    return new Arrivals(
        swept + other.swept,
        ObjectUtils.max(lastNotifiedAt, other.lastNotifiedAt),
        ObjectUtils.max(lastSweptAt, other.lastSweptAt));
  }

  public Optional<Instant> lastAt() {
    return Optional.ofNullable(ObjectUtils.max(lastNotifiedAt, lastSweptAt));
  }
}
