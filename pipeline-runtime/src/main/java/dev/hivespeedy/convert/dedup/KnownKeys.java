package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.ledger.model.HashFile;
import java.util.List;
import java.util.UUID;

/**
 * The keys that a partition has before a conversion.
 *
 * @param salt of all hashes of one revision: the uuid of its full build
 */
public record KnownKeys(UUID salt, List<HashFile> files) {}
