/**
 * The commit watcher. {@code CommitWatcher} is its loop. For each period, {@code Committer} asks
 * {@code CommitRules} whether the live build may be committed. A commit then has five steps:
 *
 * <ol>
 *   <li>{@code Committer} puts it into the ledger.
 *   <li>{@code Publisher} deletes the old {@code _SUCCESS}, if files are to be replaced.
 *   <li>{@code Publisher} completes the prepared files, and the {@code Destination} removes the
 *       replaced ones and registers the partitions.
 *   <li>{@code Publisher} writes {@code _SUCCESS}, which is also called the marker, and records the
 *       outcome.
 *   <li>{@code CleanUp} deletes the build's staged files and logs.
 * </ol>
 */
package dev.hivespeedy.commit;
