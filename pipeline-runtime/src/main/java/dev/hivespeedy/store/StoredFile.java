package dev.hivespeedy.store;

/** One version of a file. The ETag has no quotes. */
public record StoredFile(String key, long size, String etag) {}
