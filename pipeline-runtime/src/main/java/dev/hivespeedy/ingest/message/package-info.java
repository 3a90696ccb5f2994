/** The messages that the steps of the ingest job send to each other. */
package dev.hivespeedy.ingest.message;
