/** Step 2 of the ingest job: reads raw files, and sends their records on in blocks by partition. */
package dev.hivespeedy.ingest.read;
