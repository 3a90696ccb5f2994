package dev.hivespeedy.ingest.message;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.BuildId;

/**
 * One frame on its way from a reader to a writer, already compressed.
 *
 * @param writer the subtask that it goes to
 * @param frame empty if the reader has staged the frame itself, because its record is large. The
 *     block then only tells the writer that the partition is active
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
public record Block(
    int writer, BuildId build, Partition partition, int records, int jsonBytes, byte[] frame) {}
