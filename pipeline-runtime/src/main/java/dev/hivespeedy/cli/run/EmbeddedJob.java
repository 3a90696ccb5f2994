package dev.hivespeedy.cli.run;

import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.accumulators.AccumulatorHelper;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.executiongraph.ErrorInfo;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.util.SerializedThrowable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A job on the embedded Flink. Flink's own log is off, so its failures are told here. */
final class EmbeddedJob {
  private static final Logger LOG = LoggerFactory.getLogger(EmbeddedJob.class);
  private static final ClassLoader CLASSES = EmbeddedJob.class.getClassLoader();
  private static final Duration REPEAT = Duration.ofMinutes(10);

  private final String name;
  private final MiniCluster cluster;
  private final JobID id;
  private final CompletableFuture<JobResult> result;
  private long lastFailure;
  private String lastMessage = "";
  private long toldAt;

  EmbeddedJob(String name, MiniCluster cluster, JobID id) {
    this.name = name;
    this.cluster = cluster;
    this.id = id;
    this.result = cluster.requestJobResult(id);
  }

  /** Throws what the job failed with, if it has failed for good. */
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

  /** The cause of a restart since the last call. The same cause is logged only now and then. */
  Optional<Throwable> newRestart() throws ExecutionException, InterruptedException {
    ErrorInfo failure = cluster.getExecutionGraph(id).get().getFailureInfo();
    if (failure == null || failure.getTimestamp() == lastFailure) {
      return Optional.empty();
    }
    lastFailure = failure.getTimestamp();
    Throwable cause = failure.getException().deserializeError(CLASSES);
    if (ExceptionUtils.indexOfType(cause, SuppressRestartsException.class) >= 0) {
      return Optional.empty();
    }
    String message = Failures.describe(cause);
    if (!message.equals(lastMessage) || lastFailure - toldAt > REPEAT.toMillis()) {
      LOG.warn("The {} job restarts: {}", name, message);
      lastMessage = message;
      toldAt = lastFailure;
    }
    LOG.debug("Cause", cause);
    return Optional.of(cause);
  }

  Map<String, Object> counters() throws Exception {
    return AccumulatorHelper.deserializeAndUnwrapAccumulators(
        cluster.getExecutionGraph(id).get().getAccumulatorsSerialized(), CLASSES);
  }
}
