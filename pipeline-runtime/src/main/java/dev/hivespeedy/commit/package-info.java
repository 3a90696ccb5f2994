/**
 * The commit watcher. {@code CommitWatcher} is its loop. For each period, {@code Committer} asks
 * {@code CommitRules} whether the build may be committed and has {@code Publisher} publish it, and
 * {@code CleanUp} removes what is left. docs/architecture.md numbers the five steps of a commit.
 */
package dev.hivespeedy.commit;
