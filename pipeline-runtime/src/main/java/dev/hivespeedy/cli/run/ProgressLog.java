package dev.hivespeedy.cli.run;

import dev.hivespeedy.flink.JobCounters;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs how much this run has read and converted. It logs nothing while the counts stand still. */
final class ProgressLog {
  private static final Logger LOG = LoggerFactory.getLogger(ProgressLog.class);

  private record Counts(long files, long records, long rows) {}

  private final ProgressCounts progress;
  private final Duration interval;
  private Counts last = new Counts(0, 0, 0);
  private Instant lastAt;

  ProgressLog(ProgressCounts progress, Duration interval, Instant now) {
    this.progress = progress;
    this.interval = interval;
    this.lastAt = now;
  }

  /** Logs a line if the interval has passed. */
  void report(Instant now) {
    if (now.isBefore(lastAt.plus(interval))) {
      return;
    }
    var counts =
        new Counts(
            progress.of(JobCounters.RAW_FILES_READ),
            progress.of(JobCounters.RECORDS_READ),
            progress.of(JobCounters.ROWS_CONVERTED));
    if (!counts.equals(last)) {
      long millis = Duration.between(lastAt, now).toMillis();
      LOG.info(
          String.format(
              Locale.ROOT,
              "Read %,d files, %,d records (%,d/s); converted %,d rows (%,d/s)",
              counts.files(),
              counts.records(),
              Math.max(0, counts.records() - last.records()) * 1000 / millis,
              counts.rows(),
              (counts.rows() - last.rows()) * 1000 / millis));
    }
    last = counts;
    lastAt = now;
  }
}
