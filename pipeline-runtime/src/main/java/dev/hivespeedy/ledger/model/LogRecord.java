package dev.hivespeedy.ledger.model;

import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.UUID;

/**
 * One checkpoint's entries for one build.
 *
 * @param nonce makes the records of two jobs differ even when their entries are equal, so that each
 *     job can tell whether its write won
 * @param at when the checkpoint was taken
 */
public record LogRecord(UUID nonce, Instant at, List<LogEntry> entries) {
  public LogRecord {
    at = Objects.requireNonNullElse(at, Instant.EPOCH);
  }
}
