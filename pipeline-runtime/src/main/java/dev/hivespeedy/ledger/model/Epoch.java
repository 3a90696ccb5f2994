package dev.hivespeedy.ledger.model;

import dev.hivespeedy.table.PipelineName;
import java.time.Instant;
import java.util.List;
import java.util.UUID;

/**
 * One start of the ingest job. Only the newest epoch may begin or drop builds.
 *
 * @param nonce tells two starts apart that race for one number
 * @param runs the ids of job submissions: this start's own, then the last few before it
 */
public record Epoch(
    int number, UUID nonce, List<UUID> runs, PipelineName pipeline, Instant startedAt)
    implements Versioned {
  /** A job of 0.1.0 reads the newest epoch when it starts, and so refuses the table at once. */
  @Override
  public int formatVersion() {
    return SECOND_VERSION;
  }
}
