package dev.hivespeedy.table;

import dev.hivespeedy.api.LatePolicy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How long a period stays open, and what becomes of files that miss it. */
public record LateFiles(
    Duration waitTime,
    Duration quietFor,
    Duration maxWait,
    LatePolicy policy,
    Duration batchInterval,
    Duration horizon,
    @Nullable Integer maxSmallFiles) {}
