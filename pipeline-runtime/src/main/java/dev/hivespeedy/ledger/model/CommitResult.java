package dev.hivespeedy.ledger.model;

import java.time.Instant;

/**
 * The result of a commit, stored as {@code outcomes/<n>}. The next commit may begin only once it
 * exists.
 */
public record CommitResult(boolean succeeded, Instant at) {}
