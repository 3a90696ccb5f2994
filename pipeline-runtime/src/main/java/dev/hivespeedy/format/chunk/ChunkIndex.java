package dev.hivespeedy.format.chunk;

/**
 * What a table file's footer needs to know of one chunk.
 *
 * @param rowGroupBytes the size of the chunk's row groups in the table file
 * @param bytes the index that the chunk's encoder wrote
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
public record ChunkIndex(long rowGroupBytes, byte[] bytes) {}
