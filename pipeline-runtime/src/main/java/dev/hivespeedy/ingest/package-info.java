/**
 * The ingest job: plan, read, stage, record. Each step is a plain class that knows nothing of
 * Flink, inside an operator that gives it its messages and keeps its state.
 */
package dev.hivespeedy.ingest;
