package dev.hivespeedy.cli.run;

import dev.hivespeedy.flink.JobCounters;
import java.time.Duration;
import java.time.Instant;
import java.util.Locale;
import java.util.Map;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Logs how far the jobs have come, now and then while they move and never while they rest. */
final class ProgressLog {
  private static final Logger LOG = LoggerFactory.getLogger(ProgressLog.class);

  private record Counts(long files, long records, long rows) {}

  private final EmbeddedJob ingest;
  private final EmbeddedJob convert;
  private final Duration interval;
  private Counts last = new Counts(0, 0, 0);
  private Instant lastAt;

  ProgressLog(EmbeddedJob ingest, EmbeddedJob convert, Duration interval, Instant now) {
    this.ingest = ingest;
    this.convert = convert;
    this.interval = interval;
    this.lastAt = now;
  }

  void report(Instant now) throws Exception {
    if (now.isBefore(lastAt.plus(interval))) {
      return;
    }
    Map<String, Object> read = ingest.counters();
    var counts =
        new Counts(
            JobCounters.RAW_FILES_READ.in(read),
            JobCounters.RECORDS_READ.in(read),
            JobCounters.ROWS_CONVERTED.in(convert.counters()));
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
              Math.max(0, counts.rows() - last.rows()) * 1000 / millis));
    }
    last = counts;
    lastAt = now;
  }
}
