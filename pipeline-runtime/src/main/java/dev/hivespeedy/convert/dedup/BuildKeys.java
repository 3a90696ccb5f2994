package dev.hivespeedy.convert.dedup;

import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.HashFile;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.PeriodHistory;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * The keys that the partitions of a live build have so far. Pure.
 *
 * @param committed the hash files that a late build begins with
 */
public record BuildKeys(LiveBuild live, UUID salt, Map<Partition, List<HashFile>> committed) {
  /**
   * Returns nothing for a late build that de-duplicates, until the history shows the revision that
   * it adds to. A process can read of the build before it reads the outcome of the last commit.
   */
  public static Optional<BuildKeys> of(LiveBuild live, PeriodHistory history) {
    Build build = live.build();
    if (build.isFull() || build.deduplication().isEmpty()) {
      return Optional.of(new BuildKeys(live, build.uuid(), Map.of()));
    }
    boolean behind = history.unfinished().filter(commit -> commit.build() != null).isPresent();
    return history
        .revision()
        .filter(revision -> !behind)
        .map(revision -> new BuildKeys(live, revision.base().uuid(), revision.hashes()));
  }

  /** Null if the partition is not de-duplicated. */
  public @Nullable KnownKeys in(Partition partition) {
    if (!live.build().deduplicates(partition)) {
      return null;
    }
    return new KnownKeys(
        salt, live.work().hashesOf(partition).orElse(committed.getOrDefault(partition, List.of())));
  }
}
