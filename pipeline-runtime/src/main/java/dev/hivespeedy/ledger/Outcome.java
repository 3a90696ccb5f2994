package dev.hivespeedy.ledger;

import java.time.Instant;

/** A record {@code outcomes/<n>}: the commit has ended, and the next may begin. */
record Outcome(boolean succeeded, Instant at) {}
