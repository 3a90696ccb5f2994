package dev.hivespeedy.table;

import dev.hivespeedy.api.LatePolicy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a period waits for raw files after its end, and what happens to files that arrive later.
 */
public record LateFiles(
    Duration waitTime,
    Duration quietFor,
    Duration maxWait,
    LatePolicy policy,
    Duration batchInterval,
    Duration horizon,
    @Nullable Integer maxSmallFiles) {}
