package dev.hivespeedy.ingest;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.BuildId;

/**
 * One frame on its way from a reader to a writer, already compressed.
 *
 * @param writer the subtask that it goes to
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
record Block(
    int writer, BuildId build, Partition partition, int records, int jsonBytes, byte[] frame) {}
