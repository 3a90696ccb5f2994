package dev.hivespeedy.store;

import java.time.Duration;
import software.amazon.awssdk.retries.api.BackoffStrategy;

/** Delays the retries that the SDK cannot make itself. Not thread-safe: use one per operation. */
final class Backoff {
  static final int MAX_ATTEMPTS = 8;

  private static final BackoffStrategy DELAYS =
      BackoffStrategy.exponentialDelay(Duration.ofMillis(50), Duration.ofSeconds(10));

  private final RequestCounter requests;
  private int failures;

  Backoff(RequestCounter requests) {
    this.requests = requests;
  }

  /** Counts a failure and sleeps. Returns false after the last attempt or an interrupt. */
  boolean tryAgain() {
    if (++failures >= MAX_ATTEMPTS) {
      return false;
    }
    try {
      Thread.sleep(DELAYS.computeDelay(failures).toMillis());
      requests.retry();
      return true;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  void reset() {
    failures = 0;
  }
}
