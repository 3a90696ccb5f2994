package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.Chunk;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.ledger.model.WorkRecord;
import java.util.stream.Stream;

/** What a batch adds to its build's work log. */
record TaskResults(BuildId build, WorkRecord record) {
  long convertedRows() {
    return record.entries().stream()
        .flatMap(
            entry ->
                entry instanceof WorkEntry.Converted done ? done.chunks().stream() : Stream.empty())
        .mapToLong(Chunk::rows)
        .sum();
  }
}
