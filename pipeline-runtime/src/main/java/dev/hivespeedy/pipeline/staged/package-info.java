/** The files that pass from the ingest job to the convert job, and the rejects that are kept. */
package dev.hivespeedy.pipeline.staged;
