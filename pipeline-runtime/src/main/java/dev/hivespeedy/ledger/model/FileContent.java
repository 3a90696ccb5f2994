package dev.hivespeedy.ledger.model;

import dev.hivespeedy.store.Checksum;

/** Identifies a raw file by its bytes, so that it is recognized after a rename. */
public record FileContent(long size, Checksum checksum) {}
