/**
 * Step 1 of the ingest job: decides which raw files each build reads, and when builds begin and
 * end.
 */
package dev.hivespeedy.ingest.plan;
