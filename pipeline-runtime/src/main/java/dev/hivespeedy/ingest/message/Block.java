package dev.hivespeedy.ingest.message;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.BuildId;

/**
 * Records of one partition on their way from the Read step to the Stage step, as a compressed
 * frame.
 *
 * @param writer the subtask of the Stage step that gets the block
 * @param frame empty if the reader has staged the frame itself, because its record is large. The
 *     block then only tells the writer that the partition is active
 */
@SuppressWarnings("ArrayRecordComponent") // The array is never changed or compared.
public record Block(
    int writer, BuildId build, Partition partition, int records, int jsonBytes, byte[] frame) {}
