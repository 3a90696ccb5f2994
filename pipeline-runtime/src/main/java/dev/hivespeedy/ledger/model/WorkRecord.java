package dev.hivespeedy.ledger.model;

import java.util.List;
import java.util.Objects;

/**
 * The entries that were appended to a build's work log in one write.
 *
 * @param failures the tasks that failed. They are a field and not a kind of entry, so that 0.1.0
 *     ignores them
 */
public record WorkRecord(List<WorkEntry> entries, List<TaskFailure> failures) {
  public WorkRecord {
    failures = Objects.requireNonNullElse(failures, List.of());
  }
}
