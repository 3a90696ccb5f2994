package dev.hivespeedy.status;

import dev.hivespeedy.ledger.model.LiveBuild;
import java.time.Instant;
import java.util.EnumMap;
import java.util.Map;

/** How far a live build has come. */
public record BuildReport(
    boolean isFull,
    Instant startedAt,
    Step step,
    long filesRead,
    Map<BacklogStage, Backlog> backlogs) {
  /** The first step that the build has not finished. */
  public enum Step {
    INVALID,
    ADMITTING,
    STAGING,
    CONVERTING,
    JOINING,
    PREPARED
  }

  static BuildReport of(LiveBuild live) {
    Map<BacklogStage, Backlog> backlogs = new EnumMap<>(BacklogStage.class);
    for (BacklogStage stage : BacklogStage.values()) {
      backlogs.put(stage, Backlog.of(live, stage));
    }
    return new BuildReport(
        live.build().isFull(),
        live.build().startedAt(),
        step(live),
        live.log().answers().size(),
        backlogs);
  }

  private static Step step(LiveBuild live) {
    if (live.work().invalidReason().isPresent()) {
      return Step.INVALID;
    }
    if (!live.log().isClosed()) {
      return live.log().isSealed() ? Step.STAGING : Step.ADMITTING;
    }
    if (!live.isConverted()) {
      return Step.CONVERTING;
    }
    return live.isPrepared() ? Step.PREPARED : Step.JOINING;
  }

  Backlog backlog(BacklogStage stage) {
    return backlogs.getOrDefault(stage, Backlog.NONE);
  }

  long filesFound() {
    return filesRead + backlog(BacklogStage.READ).files();
  }
}
