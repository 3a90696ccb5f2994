/**
 * Step 4 of the ingest job: writes to each build's log what a completed checkpoint has made final.
 */
package dev.hivespeedy.ingest.log;
