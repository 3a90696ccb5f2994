package dev.hivespeedy.embedded;

import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.flink.api.common.JobID;
import org.apache.flink.api.common.accumulators.AccumulatorHelper;
import org.apache.flink.runtime.executiongraph.AccessExecutionGraph;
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

  private final String name;
  private final MiniCluster cluster;
  private final JobID id;
  private final CompletableFuture<JobResult> result;
  private long lastFailure;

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

  /** The job's counters. Logs the cause of a restart that has happened since the last look. */
  Map<String, Object> look() throws Exception {
    AccessExecutionGraph graph = cluster.getExecutionGraph(id).get();
    ErrorInfo failure = graph.getFailureInfo();
    if (failure != null && failure.getTimestamp() != lastFailure && !result.isDone()) {
      lastFailure = failure.getTimestamp();
      Throwable cause = failure.getException().deserializeError(CLASSES);
      LOG.warn("The {} job restarts: {}", name, ExceptionUtils.getMessage(cause));
      LOG.debug("Cause", cause);
    }
    return AccumulatorHelper.deserializeAndUnwrapAccumulators(
        graph.getAccumulatorsSerialized(), CLASSES);
  }
}
