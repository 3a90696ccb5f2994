package dev.hivespeedy.ledger;

import dev.hivespeedy.table.PipelineName;
import java.time.Instant;
import java.util.UUID;

/**
 * One start of the ingest job. Only the newest epoch may drop builds.
 *
 * @param nonce tells two starts apart that race for one number
 */
public record Epoch(int number, UUID nonce, PipelineName pipeline, Instant startedAt) {}
