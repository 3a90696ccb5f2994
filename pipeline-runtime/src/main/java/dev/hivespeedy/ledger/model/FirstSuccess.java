package dev.hivespeedy.ledger.model;

import java.time.Duration;
import java.time.Instant;

/**
 * When a period first had its {@code _SUCCESS}.
 *
 * @param waitTime the value of {@code lateFiles.wait} at that commit
 */
public record FirstSuccess(Instant at, Duration waitTime) {
  public Duration latency(Instant periodEnd) {
    return Duration.between(periodEnd, at);
  }

  public Duration afterWait(Instant periodEnd) {
    return latency(periodEnd).minus(waitTime);
  }
}
