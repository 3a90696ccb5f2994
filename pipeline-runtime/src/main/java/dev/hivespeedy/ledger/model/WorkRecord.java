package dev.hivespeedy.ledger.model;

import java.util.List;
import java.util.Objects;

/**
 * What was appended to a build's work log at once.
 *
 * @param failures a field of its own and not a kind of entry, so that 0.1.0 passes over it
 */
public record WorkRecord(List<WorkEntry> entries, List<TaskFailure> failures) {
  public WorkRecord {
    failures = Objects.requireNonNullElse(failures, List.of());
  }
}
