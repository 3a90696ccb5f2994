package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.pipeline.PeriodLogger;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Tells which files of a local folder may still be being written. An object on S3 appears whole,
 * but a local file can be listed and read halfway through a line.
 */
final class FilesBeingWritten {
  private static final PeriodLogger LOG = PeriodLogger.of(FilesBeingWritten.class);

  /** A new file is read once it has not changed for this long. */
  private static final Duration QUIET = Duration.ofSeconds(2);

  /**
   * A file that was seen to grow must be quiet for longer, since its writer may only be pausing.
   */
  private static final Duration QUIET_AFTER_GROWTH = Duration.ofSeconds(10);

  /**
   * A version of a file that was written lately.
   *
   * @param writtenAfter the start of the last listing that did not have this version
   * @param quietSince its modification time, or when it was first listed if that is earlier
   */
  private record Recent(StoredFile file, Instant writtenAfter, Instant quietSince, boolean grown) {
    boolean isSettled(Instant now) {
      return !now.isBefore(quietSince.plus(grown ? QUIET_AFTER_GROWTH : QUIET));
    }
  }

  private final Period period;
  private final Store source;
  private Map<String, Recent> recent = Map.of();
  private Map<String, Recent> unsettled = Map.of();
  private Instant listedAt = Instant.MIN;

  FilesBeingWritten(Period period, Store source) {
    this.period = period;
    this.source = source;
  }

  void update(List<StoredFile> files, Instant startedAt) {
    if (source.location() instanceof Location.Local) {
      findUnsettled(files, startedAt);
    }
    listedAt = startedAt;
  }

  private void findUnsettled(List<StoredFile> files, Instant startedAt) {
    Map<String, Recent> next = new HashMap<>();
    for (StoredFile file : files) {
      source
          .modifiedAt(file)
          .filter(time -> time.plus(QUIET_AFTER_GROWTH).isAfter(startedAt))
          .ifPresent(time -> next.put(file.key(), recent(file, ObjectUtils.min(time, startedAt))));
    }
    recent = next;
    unsettled = new HashMap<>(next);
    unsettled.values().removeIf(file -> file.isSettled(startedAt));
  }

  private Recent recent(StoredFile file, Instant quietSince) {
    Recent before = recent.get(file.key());
    if (before != null && before.file().equals(file)) {
      return before;
    }
    boolean grown = before != null && before.file().size() < file.size();
    boolean wasGrowing = before != null && before.grown();
    if (grown && !wasGrowing) {
      LOG.info(
          period,
          "{} is still being written, and will be read once it has settled",
          source.location().describe(file.key()));
    }
    return new Recent(file, listedAt, quietSince, grown);
  }

  Set<String> keys() {
    return unsettled.keySet();
  }

  /**
   * The last moment at which the settled files were all the finished ones. A file that was written
   * after the wait ended is a late file, so one that keeps growing does not delay a seal.
   */
  Instant completeAsOf() {
    return unsettled.values().stream()
        .map(Recent::writtenAfter)
        .reduce(listedAt, BinaryOperator.minBy(Instant::compareTo));
  }
}
