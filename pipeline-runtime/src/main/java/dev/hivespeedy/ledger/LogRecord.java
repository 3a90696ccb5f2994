package dev.hivespeedy.ledger;

import java.util.List;
import java.util.UUID;

/**
 * One checkpoint's entries for one build.
 *
 * @param nonce makes two timelines' records differ even when their entries do not
 */
public record LogRecord(UUID nonce, List<LogEntry> entries) {}
