package dev.hivespeedy.store;

/** One part of an {@link Upload}, as the store acknowledged it. */
public record Part(int number, String etag) {}
