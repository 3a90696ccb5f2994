package dev.hivespeedy.format.chunk;

/**
 * What a table file's footer needs to know of one chunk.
 *
 * @param rowGroupBytes how much of the file the chunk takes
 * @param bytes as its encoder gave them
 */
@SuppressWarnings("ArrayRecordComponent") // Never changed or compared.
public record ChunkIndex(long rowGroupBytes, byte[] bytes) {}
