package dev.hivespeedy.ingest.plan;

import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a period's raw files differ from what its builds have read, and how recent that knowledge is.
 *
 * @param waiting the keys of files that no build has
 * @param overwritten the keys of files whose content has changed since it was read
 * @param liveFileDeleted whether a file that the live build has read is gone
 * @param allCommittedRemain whether no build is live and every committed file is still there
 * @param listedAt when the last conclusive listing began, if there is one since the builds changed.
 *     A listing is not conclusive while {@link EarlierFolderFilter} has undecided files
 * @param refusal why the store refused the last listing, if it did
 * @param sweptAt when the last sweep began, finished or not
 * @param inconclusive whether something has been seen that only another listing can explain
 * @param notifiedAt when the oldest notification came that has not been dealt with
 */
record RawFileStatus(
    Set<String> waiting,
    Set<String> overwritten,
    boolean liveFileDeleted,
    boolean allCommittedRemain,
    @Nullable Instant listedAt,
    @Nullable String refusal,
    Instant sweptAt,
    boolean sweeping,
    boolean inconclusive,
    @Nullable Instant notifiedAt) {
  /** Whether the store has answered a listing, with files or with a refusal. */
  boolean listed() {
    return listedAt != null || refusal != null;
  }

  /** Whether a build has every file of a listing that began at or after {@code moment}. */
  boolean isAllAdmittedAsOf(Instant moment) {
    return listedAt != null && !listedAt.isBefore(moment) && waiting.isEmpty();
  }
}
