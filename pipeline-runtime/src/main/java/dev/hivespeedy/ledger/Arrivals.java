package dev.hivespeedy.ledger;

import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * How raw files came to be known, and when the last were read.
 *
 * @param swept how many a sweep found before any notification did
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
        later(lastNotifiedAt, other.lastNotifiedAt),
        later(lastSweptAt, other.lastSweptAt));
  }

  public Optional<Instant> lastAt() {
    return Optional.ofNullable(later(lastNotifiedAt, lastSweptAt));
  }

  private static @Nullable Instant later(@Nullable Instant a, @Nullable Instant b) {
    return a == null || (b != null && b.isAfter(a)) ? b : a;
  }
}
