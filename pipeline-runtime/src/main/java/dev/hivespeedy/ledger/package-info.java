/**
 * Reads and writes the ledger: small, immutable, versioned records under {@code _speedy/ledger/}.
 * The two jobs and the watcher talk to each other only through it. docs/storage.md describes its
 * folders, and {@code ledger.model} has the records.
 */
package dev.hivespeedy.ledger;
