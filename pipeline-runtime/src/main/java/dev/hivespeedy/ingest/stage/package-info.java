/** Step 3 of the ingest job: appends blocks to one staged file for each partition. */
package dev.hivespeedy.ingest.stage;
