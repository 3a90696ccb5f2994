/** The records that the ledger stores, and the state that they add up to. Nothing here does I/O. */
package dev.hivespeedy.ledger.model;
