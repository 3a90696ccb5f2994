/** Moves the ledger of an Iceberg table that 0.1.0 wrote to the table's work location. */
package dev.hivespeedy.pipeline.move;
