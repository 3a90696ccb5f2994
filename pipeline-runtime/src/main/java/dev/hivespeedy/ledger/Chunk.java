package dev.hivespeedy.ledger;

import dev.hivespeedy.store.Checksum;

/** Encoded row groups in the staging store, waiting to be joined into a table file. */
public record Chunk(String key, long bytes, long rows, Checksum checksum) {}
