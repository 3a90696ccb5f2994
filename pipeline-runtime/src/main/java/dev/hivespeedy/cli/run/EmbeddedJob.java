package dev.hivespeedy.cli.run;

import static org.apache.flink.runtime.checkpoint.CheckpointFailureReason.CHECKPOINT_ASYNC_EXCEPTION;
import static org.apache.flink.runtime.checkpoint.CheckpointFailureReason.FINALIZE_CHECKPOINT_FAILURE;
import static org.apache.flink.runtime.checkpoint.CheckpointFailureReason.IO_EXCEPTION;

import dev.hivespeedy.store.StoreException;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.runtime.checkpoint.CheckpointStatsSnapshot;
import org.apache.flink.runtime.checkpoint.FailedCheckpointStats;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.util.SerializedThrowable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job on the embedded Flink. Flink's own log is off, so this class logs the job's failures. */
final class EmbeddedJob {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedJob.class);
  private static final ClassLoader CLASSES = EmbeddedJob.class.getClassLoader();
  private static final Duration REPEAT_WARNING_AFTER = Duration.ofMinutes(10);

  /** A failure that the job has survived. */
  sealed interface Setback {
    Throwable cause();
  }

  /** The job has restarted from its last checkpoint. */
  record Restart(Throwable cause) implements Setback {}

  /** A checkpoint could not be written. The job commits nothing until one can. */
  record UnwritableState(StoreException cause) implements Setback {}

  private final String name;
  private final MiniCluster cluster;
  private final JobID id;
  private final WorkFolder stateFolder;
  private final CompletableFuture<JobResult> result;
  private long lastRestartMillis;
  private long lastFailedCheckpoint;
  private String lastWarning = "";
  private long lastWarningMillis;

  EmbeddedJob(String name, MiniCluster cluster, JobID id, WorkFolder stateFolder) {
    this.name = name;
    this.cluster = cluster;
    this.id = id;
    this.stateFolder = stateFolder;
    this.result = cluster.requestJobResult(id);
  }

  /** Tells whether the job has finished. If it has failed for good, this throws the cause. */
  boolean hasFinished() throws ExecutionException, InterruptedException {
    if (!result.isDone()) {
      return false;
    }
    SerializedThrowable failure = result.get().getSerializedThrowable().orElse(null);
    if (failure != null) {
      throw new ExecutionException(failure.deserializeError(CLASSES));
    }
    return true;
  }

  /** Returns a setback that no earlier call has returned, if there is one. */
  Optional<Setback> newSetback() throws ExecutionException, InterruptedException {
    AccessExecutionGraph job = cluster.getExecutionGraph(id).get();
    return newRestart(job.getFailureInfo())
        .or(() -> newFailedCheckpoint(job.getCheckpointStatsSnapshot()));
  }

  private Optional<Setback> newRestart(@Nullable ErrorInfo failure) {
    if (failure == null || failure.getTimestamp() == lastRestartMillis) {
      return Optional.empty();
    }
    lastRestartMillis = failure.getTimestamp();
    Throwable cause = failure.getException().deserializeError(CLASSES);
    if (ExceptionUtils.indexOfType(cause, SuppressRestartsException.class) >= 0) {
      return Optional.empty(); // The job is ending, and hasFinished() will throw the cause.
    }
    // Flink restarts a job after several failed checkpoints, and repeats the last one's reason.
    return unwritableState(ExceptionUtils.getRootCauseMessage(cause))
        .or(() -> Optional.of(new Restart(Failures.namingFolder(cause, stateFolder))));
  }

  private Optional<Setback> newFailedCheckpoint(@Nullable CheckpointStatsSnapshot checkpoints) {
    FailedCheckpointStats failed =
        checkpoints == null ? null : checkpoints.getHistory().getLatestFailedCheckpoint();
    if (failed == null || failed.getCheckpointId() == lastFailedCheckpoint) {
      return Optional.empty();
    }
    lastFailedCheckpoint = failed.getCheckpointId();
    return unwritableState(String.valueOf(failed.getFailureMessage()));
  }

  /**
   * Flink reports the phase in which a checkpoint failed, but not the exception. In these three
   * phases it does nothing but write the checkpoint's files.
   */
  private Optional<Setback> unwritableState(String flinkMessage) {
    return Stream.of(IO_EXCEPTION, CHECKPOINT_ASYNC_EXCEPTION, FINALIZE_CHECKPOINT_FAILURE)
        .filter(phase -> flinkMessage.contains(phase.message()))
        .findAny()
        .map(phase -> new UnwritableState(stateFolder.failure("a checkpoint failed", null)));
  }

  /** Logs a setback. One that lasts is logged again only every ten minutes. */
  void warnOf(Setback setback) {
    String warning =
        (setback instanceof Restart ? "restarts: " : "cannot commit: ")
            + Failures.describe(setback.cause());
    long now = System.currentTimeMillis();
    if (!warning.equals(lastWarning) || now - lastWarningMillis > REPEAT_WARNING_AFTER.toMillis()) {
      LOG.warn("The {} job {}", name, warning);
      lastWarning = warning;
      lastWarningMillis = now;
    }
    LOG.debug("Cause", setback.cause());
  }
}
