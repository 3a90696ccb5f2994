package dev.hivespeedy.store;

/** A multipart upload. */
public record Upload(String key, String id) {}
