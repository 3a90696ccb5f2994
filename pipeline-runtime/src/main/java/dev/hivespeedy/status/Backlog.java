package dev.hivespeedy.status;

import dev.hivespeedy.ledger.model.BuildTimes;
import dev.hivespeedy.ledger.model.IngestLog;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.pipeline.Gathering;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * What waits at one {@link BacklogStage} of a build. Bytes are as they are stored.
 *
 * @param since when the oldest file began to wait; null if none waits
 * @param bytesDone how much of the build has passed the stage
 */
public record Backlog(long files, long bytes, @Nullable Instant since, long bytesDone) {
  public static final Backlog NONE = new Backlog(0, 0, null, 0);

  static Backlog of(LiveBuild live, BacklogStage stage) {
    return switch (stage) {
      case READ -> toRead(live.log());
      case CONVERT -> toConvert(live);
      case COMMIT -> toCommit(live);
    };
  }

  /**
   * The log counts the files that were found. They are read in about that order, which gives the
   * oldest's age.
   */
  private static Backlog toRead(IngestLog log) {
    BuildTimes times = log.times();
    long answered = log.answers().size();
    long files = Math.max(0, times.found().files() - answered);
    return new Backlog(
        files,
        files == 0 ? 0 : Math.max(0, times.found().bytes() - times.bytesRead()),
        times.foundBeyond(answered).orElse(null),
        times.bytesRead());
  }

  /** Files that wait for more of their partition are no backlog, since no job is behind on them. */
  private static Backlog toConvert(LiveBuild live) {
    IngestLog log = live.log();
    long bytesDone =
        log.staged().stream().filter(live.work()::isConverted).mapToLong(FileStaged::bytes).sum();
    List<FileStaged> unconverted =
        log.staged().stream().filter(file -> !live.work().isConverted(file)).toList();
    return Gathering.readyGroups(live, unconverted, log.isSealed()).stream()
        .flatMap(List::stream)
        .map(file -> new Backlog(1, file.bytes(), log.times().stagedAt(file), 0))
        .reduce(new Backlog(0, 0, null, bytesDone), Backlog::plus);
  }

  /** Chunks count as a backlog only from the seal on, since nothing could commit them before. */
  private static Backlog toCommit(LiveBuild live) {
    Instant sealedAt = live.log().sealedAt().orElse(null);
    if (sealedAt == null) {
      return NONE;
    }
    return live.work().chunks().values().stream()
        .flatMap(List::stream)
        .map(chunk -> new Backlog(1, chunk.bytes(), sealedAt, 0))
        .reduce(NONE, Backlog::plus);
  }

  public Backlog plus(Backlog other) {
    return new Backlog(
        files + other.files,
        bytes + other.bytes,
        ObjectUtils.min(since, other.since),
        bytesDone + other.bytesDone);
  }

  /**
   * Returns how long the oldest file has waited. It is never negative, even if the writer's clock
   * was ahead.
   */
  public Duration age(Instant now) {
    return since == null || since.isAfter(now) ? Duration.ZERO : Duration.between(since, now);
  }
}
