/** The commit watcher: judges closed builds, publishes them in five steps, and cleans up. */
package dev.hivespeedy.commit;
