package dev.hivespeedy.e2e.promises;

import dev.hivespeedy.convert.ConvertJob;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.ingest.IngestJob;
import dev.hivespeedy.ingest.plan.RunMode;
import java.io.DataInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.flink.api.common.JobID;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.JobManagerOptions;
import org.apache.flink.configuration.MemorySize;
import org.apache.flink.configuration.RestOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.core.execution.SavepointFormatType;
import org.apache.flink.runtime.checkpoint.Checkpoints;
import org.apache.flink.runtime.jobgraph.JobGraph;
import org.apache.flink.runtime.jobgraph.SavepointRestoreSettings;
import org.apache.flink.runtime.jobmaster.JobResult;
import org.apache.flink.runtime.minicluster.MiniCluster;
import org.apache.flink.runtime.minicluster.MiniClusterConfiguration;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;
import org.apache.flink.streaming.api.graph.StreamGraph;

/** A Flink cluster in this process, on loopback. A job that fails stays failed. */
final class Flink implements AutoCloseable {
  private static final String LOOPBACK = "127.0.0.1";

  enum Job {
    INGEST,
    CONVERT;

    String label() {
      return name().toLowerCase(Locale.ROOT);
    }

    StreamGraph graph(SettledResource resource, RunMode mode, Configuration settings) {
      var env = new StreamExecutionEnvironment(settings);
      switch (this) {
        case INGEST -> IngestJob.define(env, resource, mode);
        case CONVERT -> ConvertJob.define(env, resource);
      }
      return env.getStreamGraph();
    }
  }

  /** Closing it cancels the job, with no last checkpoint. */
  record Running(MiniCluster cluster, JobID id, CompletableFuture<JobResult> result)
      implements AutoCloseable {
    /** Throws what the job failed with, if it has failed. */
    boolean hasFinished() throws Exception {
      if (result.isDone()) {
        result.get().toJobExecutionResult(Flink.class.getClassLoader());
      }
      return result.isDone();
    }

    void checkpoint() throws Exception {
      cluster.triggerCheckpoint(id).get();
    }

    /** Flink tells no operator that a savepoint has completed, so the ledger stays behind it. */
    void savepoint(Path target) throws Exception {
      String parent = "file:" + target.getParent();
      String taken =
          cluster.triggerSavepoint(id, parent, false, SavepointFormatType.CANONICAL).get();
      Files.move(Path.of(taken.substring("file:".length())), target);
    }

    @Override
    public void close() {
      CompletableFuture.anyOf(cluster.cancelJob(id), result).exceptionally(ended -> ended).join();
      result.join();
    }
  }

  private final MiniCluster cluster;
  private final Configuration settings = new Configuration();

  Flink(Path folder) throws Exception {
    List.of(
            RestOptions.ADDRESS,
            RestOptions.BIND_ADDRESS,
            JobManagerOptions.BIND_HOST,
            TaskManagerOptions.BIND_HOST,
            TaskManagerOptions.HOST)
        .forEach(option -> settings.set(option, LOOPBACK));
    settings.set(RestOptions.BIND_PORT, "0");
    settings.set(RestartStrategyOptions.RESTART_STRATEGY, "disable");
    settings.set(CheckpointingOptions.CHECKPOINTS_DIRECTORY, "file:" + folder);
    // State that is small enough to lie in a savepoint's metadata is named there by its whole path.
    settings.set(CheckpointingOptions.FS_SMALL_FILE_THRESHOLD, MemorySize.ZERO);
    cluster =
        new MiniCluster(
            new MiniClusterConfiguration.Builder()
                .setConfiguration(settings)
                .setNumSlotsPerTaskManager(8)
                .setCommonBindAddress(LOOPBACK)
                .build());
    cluster.start();
  }

  Running start(Job job, SettledResource resource) throws Exception {
    return submit(job.graph(resource, RunMode.CONTINUOUS, settings.clone()).getJobGraph());
  }

  /** Flink refuses a savepoint that has state for which the job has no operator. */
  Running restore(Job job, SettledResource resource, StoredTable from) throws Exception {
    JobGraph graph = job.graph(resource, RunMode.ONCE, settings.clone()).getJobGraph();
    graph.setSavepointRestoreSettings(
        SavepointRestoreSettings.forPath(
            "file:" + from.savepoint(job), /* allowNonRestoredState= */ false));
    return submit(graph);
  }

  private Running submit(JobGraph graph) throws Exception {
    cluster.submitJob(graph).get();
    return new Running(cluster, graph.getJobID(), cluster.requestJobResult(graph.getJobID()));
  }

  /** The names of the lists in a savepoint that have an entry. */
  static List<String> filledStatesIn(Path savepoint) throws IOException {
    try (var in = new DataInputStream(Files.newInputStream(savepoint.resolve("_metadata")))) {
      return Checkpoints.loadCheckpointMetadata(
              in, Flink.class.getClassLoader(), "file:" + savepoint)
          .getOperatorStates()
          .stream()
          .flatMap(operator -> operator.getStates().stream())
          .flatMap(subtask -> subtask.getManagedOperatorState().stream())
          .flatMap(handle -> handle.getStateNameToPartitionOffsets().entrySet().stream())
          .filter(list -> list.getValue().getOffsets().length > 0)
          .map(Map.Entry::getKey)
          .distinct()
          .toList();
    }
  }

  @Override
  public void close() {
    cluster.closeAsync().join();
  }
}
