package dev.hivespeedy.store;

/** Identifies a multipart upload. */
public record Upload(String key, String id) {}
