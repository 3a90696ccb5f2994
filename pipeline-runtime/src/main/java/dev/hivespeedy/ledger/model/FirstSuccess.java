package dev.hivespeedy.ledger.model;

import java.time.Duration;
import java.time.Instant;

/**
 * When a period first had its {@code _SUCCESS}.
 *
 * @param waitTime how long it had to wait for late files
 */
public record FirstSuccess(Instant at, Duration waitTime) {
  public Duration latency(Instant periodEnd) {
    return Duration.between(periodEnd, at);
  }

  public Duration afterWait(Instant periodEnd) {
    return latency(periodEnd).minus(waitTime);
  }
}
