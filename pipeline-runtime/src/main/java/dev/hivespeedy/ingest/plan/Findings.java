package dev.hivespeedy.ingest.plan;

import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a period's raw files differ from what its builds have read.
 *
 * @param waiting keys that no build has
 * @param overwritten keys that now hold other content than was read
 * @param deleted a file that the live build read is gone
 * @param coveredRemain no build is live, and every file that the revision covers is still there
 * @param listed a listing has been taken in since the builds last changed, or was refused
 * @param refusal why the last listing was refused
 */
record Findings(
    Set<String> waiting,
    Set<String> overwritten,
    boolean deleted,
    boolean coveredRemain,
    boolean listed,
    @Nullable String refusal) {}
