package dev.hivespeedy.table;

import dev.hivespeedy.api.LateFilesSpec;
import dev.hivespeedy.api.LatePolicy;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * How long a period waits for raw files after its end, and what happens to files that arrive later.
 *
 * @param horizon how long after its last commit a period is still swept and repaired
 */
public record LateFiles(
    Duration waitTime,
    Duration quietFor,
    Duration maxWait,
    LatePolicy policy,
    Duration batchInterval,
    Duration horizon,
    @Nullable Integer maxSmallFiles,
    LatePolicy afterDeletion) {
  static LateFiles read(LateFilesSpec spec, Problems problems) {
    Duration wait = problems.duration("spec.lateFiles.wait", spec.waitTime(), "0s");
    Duration maxWait = problems.duration("spec.lateFiles.maxWait", spec.maxWait(), "0s");
    return new LateFiles(
        wait,
        problems.duration("spec.lateFiles.quietFor", spec.quietFor(), "0s"),
        maxWait.compareTo(wait) < 0 ? wait : maxWait,
        spec.policy(),
        problems.duration("spec.lateFiles.batchInterval", spec.batchInterval(), "0s"),
        problems.duration("spec.lateFiles.horizon", spec.horizon(), "0s"),
        spec.maxSmallFiles() == null
            ? null
            : problems.count(
                "spec.lateFiles.maxSmallFiles",
                spec.maxSmallFiles(),
                LateFilesSpec.MOST_SMALL_FILES),
        spec.afterDeletion());
  }
}
