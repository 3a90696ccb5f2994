package dev.hivespeedy.ingest.read;

import dev.hivespeedy.flink.JobCounters;
import dev.hivespeedy.flink.VersionedListState;
import java.util.List;
import java.util.function.LongConsumer;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.metrics.Counter;
import org.apache.flink.runtime.state.ManagedInitializationContext;

/**
 * Counts the files and records that one reader has read since the job was submitted.
 *
 * <p>The counts are in Flink's state. A failover therefore sets them back together with the reader,
 * and a record that is read again is still counted once.
 */
final class ReadProgress {
  /** A job that starts from another job's checkpoint ignores that job's counts. */
  record Saved(String job, long files, long records) {}

  private final String job;
  private final VersionedListState<Saved> state;
  private final Counter files;
  private final Counter records;
  private final LongConsumer totalFiles;
  private final LongConsumer totalRecords;

  ReadProgress(ManagedInitializationContext context, RuntimeContext runtime) throws Exception {
    job = runtime.getJobInfo().getJobId().toString();
    state = new VersionedListState<>(context, "progress", Saved.class, 1);
    List<Saved> restored =
        state.restored().stream().filter(saved -> saved.job().equals(job)).toList();
    files =
        JobCounters.RAW_FILES_READ.progress(
            runtime.getMetricGroup(), restored.stream().mapToLong(Saved::files).sum());
    records =
        JobCounters.RECORDS_READ.progress(
            runtime.getMetricGroup(), restored.stream().mapToLong(Saved::records).sum());
    totalFiles = JobCounters.RAW_FILES_READ.total(runtime);
    totalRecords = JobCounters.RECORDS_READ.total(runtime);
  }

  void addFile() {
    files.inc();
    totalFiles.accept(1);
  }

  void addRecords(long count) {
    records.inc(count);
    totalRecords.accept(count);
  }

  void save() throws Exception {
    state.save(List.of(new Saved(job, files.getCount(), records.getCount())));
  }
}
