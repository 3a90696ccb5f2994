package dev.hivespeedy.ledger.model;

import java.time.Instant;

/**
 * A task of the convert job ended with an exception. The build stays sound, and the task is tried
 * again.
 *
 * @param input the key of the task's first staged file or chunk
 * @param temporary whether the cause is of a kind that often goes away, such as a store that is
 *     down
 */
public record TaskFailure(String input, String cause, boolean temporary, Instant at) {}
