/**
 * What the ingest job, the convert job and the commit watcher share beside the ledger: their
 * stores, their polling and their logging.
 */
package dev.hivespeedy.pipeline;
