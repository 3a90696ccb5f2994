package dev.hivespeedy.flink;

import dev.hivespeedy.table.Table;
import java.time.Duration;
import org.apache.flink.configuration.CheckpointingOptions;
import org.apache.flink.configuration.ConfigOption;
import org.apache.flink.configuration.Configuration;
import org.apache.flink.configuration.ExecutionOptions;
import org.apache.flink.configuration.PipelineOptions;
import org.apache.flink.configuration.RestartStrategyOptions;
import org.apache.flink.core.execution.CheckpointingMode;
import org.apache.flink.streaming.api.environment.StreamExecutionEnvironment;

/** The Flink settings of both jobs. */
public final class JobSettings {
  private JobSettings() {}

  public static void apply(StreamExecutionEnvironment env, Table table, int parallelism) {
    var settings = new Configuration();
    settings.set(PipelineOptions.OBJECT_REUSE, true);
    settings.set(PipelineOptions.GENERIC_TYPES, false);
    settings.set(CheckpointingOptions.CHECKPOINTING_INTERVAL, table.flink().checkpointInterval());
    // Writers signal just before the barrier, and the signals must be in that same checkpoint.
    // So barriers are aligned, whatever the cluster's options say.
    settings.set(
        CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE);
    settings.set(CheckpointingOptions.ENABLE_UNALIGNED, false);
    // A checkpoint in which the planner had finished would restore a job that does nothing.
    settings.set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, false);

    // The jobs use no watermarks, so no timer needs to wake for them.
    settings.set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ZERO);

    // Flink restores uncompressed state with one read of the file for each byte.
    offer(env, settings, ExecutionOptions.SNAPSHOT_COMPRESSION, true);
    // Messages are large or rare, so none need wait for company, nor a thread wake to flush them.
    offer(env, settings, ExecutionOptions.BUFFER_TIMEOUT, Duration.ZERO);
    offer(env, settings, CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, 5);
    offer(env, settings, RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
    offer(
        env,
        settings,
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
        Duration.ofSeconds(30));
    env.configure(settings);
    env.setParallelism(parallelism);
  }

  /** Sets an option unless the user has. */
  private static <T> void offer(
      StreamExecutionEnvironment env, Configuration settings, ConfigOption<T> option, T value) {
    settings.set(option, env.getConfiguration().getOptional(option).orElse(value));
  }
}
