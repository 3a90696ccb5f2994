package dev.hivespeedy.status;

import dev.hivespeedy.api.PeriodState;
import dev.hivespeedy.table.LateFiles;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.time.Instant;
import java.util.Optional;

/** Says what a period's next commit is waiting for. Pure. */
record WaitReason(PeriodReport report, Table table, Instant now) {
  /** Empty if the period is committed and nothing more is under way. */
  Optional<String> what() {
    if (report.hold().isPresent()) {
      return Optional.of("a person");
    }
    if (report.isPublishing()) {
      return Optional.of("the watcher to publish its files");
    }
    if (report.build().isEmpty() && report.state() != PeriodState.COMMITTED) {
      return Optional.of("the ingest job to begin a build");
    }
    return report.build().map(this::of);
  }

  private String of(BuildReport build) {
    long unread = build.backlog(BacklogStage.READ).files();
    Optional<String> reading =
        unread == 0
            ? Optional.empty()
            : Optional.of(DisplayText.count(unread, "raw file") + " to be read");
    return switch (build.step()) {
      case INVALID -> "the ingest job to begin its build again";
      case ADMITTING -> clock(build).or(() -> reading).orElse("the ingest job's last listing");
      case STAGING -> reading.orElse("the ingest job's next checkpoint");
      case CONVERTING ->
          DisplayText.count(build.backlog(BacklogStage.CONVERT).files(), "staged file")
              + " to be converted";
      case JOINING -> "the convert job to join its files";
      case PREPARED -> "the watcher to commit it";
    };
  }

  /** Names the next moment that must pass before the build can be sealed, if there is one. */
  private Optional<String> clock(BuildReport build) {
    LateFiles late = table.lateFiles();
    if (!build.isFull()) {
      Optional<String> laterFolder =
          PeriodFeeds.of(table).laterFoldersOf(report.period()).stream()
              .flatMap(
                  feeder ->
                      ahead(
                          "its rows in the files of " + feeder + ", at most until ",
                          table.waitEnd(feeder))
                          .stream())
              .findFirst();
      return laterFolder.or(
          () -> ahead("more late files, until ", build.startedAt().plus(late.batchInterval())));
    }
    Instant end = table.partitioning().calendar().end(report.period());
    Instant quiet = report.arrivals().lastAt().orElse(end).plus(late.quietFor());
    return ahead("its end, at ", end)
        .or(() -> ahead("late files, until ", table.waitEnd(report.period())))
        .or(
            () ->
                ahead("files to stop coming, at most until ", end.plus(late.maxWait()))
                    .filter(text -> !late.quietFor().isZero() && now.isBefore(quiet)));
  }

  private Optional<String> ahead(String words, Instant moment) {
    return now.isBefore(moment) ? Optional.of(words + DisplayText.time(moment)) : Optional.empty();
  }
}
