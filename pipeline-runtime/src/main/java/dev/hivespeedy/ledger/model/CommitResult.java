package dev.hivespeedy.ledger.model;

import java.time.Instant;

/** A record {@code outcomes/<n>}: the commit has ended, and the next may begin. */
public record CommitResult(boolean succeeded, Instant at) {}
