/**
 * Small, immutable, versioned records under {@code _speedy/ledger/}: the only channel between the
 * two jobs and the watcher, and the only truth. Described in docs/storage.md.
 */
package dev.hivespeedy.ledger;
