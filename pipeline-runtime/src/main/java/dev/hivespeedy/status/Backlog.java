package dev.hivespeedy.status;

import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.ledger.model.BuildTimes;
import dev.hivespeedy.ledger.model.IngestLog;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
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

  /** The log counts the files that were found. They are read in about that order. */
  private static Backlog toRead(IngestLog log) {
    BuildTimes timeline = log.timeline();
    long answered = log.answers().size();
    long files = Math.max(0, timeline.found().files() - answered);
    return new Backlog(
        files,
        files == 0 ? 0 : Math.max(0, timeline.found().bytes() - timeline.bytesRead()),
        timeline.foundBeyond(answered).orElse(null),
        timeline.bytesRead());
  }

  /** Files that wait for more of their partition are not late either. */
  private static Backlog toConvert(LiveBuild live) {
    Map<Partition, Long> waiting =
        live.log().staged().stream()
            .filter(file -> !live.work().isConverted(file))
            .collect(
                Collectors.toMap(
                    LogEntry.FileStaged::partition, LogEntry.FileStaged::jsonBytes, Long::sum));
    long enough =
        live.log().isSealed()
            ? 0
            : Formats.gatherBytes(live.build().encoding(), live.build().targetFileBytes());
    Backlog backlog = NONE;
    for (LogEntry.FileStaged file : live.log().staged()) {
      if (live.work().isConverted(file)) {
        backlog = backlog.plus(new Backlog(0, 0, null, file.bytes()));
      } else if (waiting.getOrDefault(file.partition(), 0L) >= enough) {
        backlog =
            backlog.plus(new Backlog(1, file.bytes(), live.log().timeline().stagedAt(file), 0));
      }
    }
    return backlog;
  }

  /** Until the seal, chunks are not late but early. */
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

  /** Never negative, though another machine's clock wrote {@link #since}. */
  public Duration age(Instant now) {
    return since == null || since.isAfter(now) ? Duration.ZERO : Duration.between(since, now);
  }
}
