package dev.hivespeedy.ingest.message;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.BuildId;

/**
 * One frame on its way from a reader to a writer, already compressed.
 *
 * @param writer the subtask that it goes to
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
public record Block(
    int writer, BuildId build, Partition partition, int records, int jsonBytes, byte[] frame) {}
