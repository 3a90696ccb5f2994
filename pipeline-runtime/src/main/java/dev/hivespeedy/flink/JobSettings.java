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
    // A writer sends its log messages just before the checkpoint's barrier, and they must reach the
    // Log step in that same checkpoint. So checkpoints are aligned, whatever the cluster's options
    // say.
    settings.set(
        CheckpointingOptions.CHECKPOINTING_CONSISTENCY_MODE, CheckpointingMode.EXACTLY_ONCE);
    settings.set(CheckpointingOptions.ENABLE_UNALIGNED, false);
    // No checkpoint is taken once the source has ended, since it would restore a job that does
    // nothing.
    settings.set(CheckpointingOptions.ENABLE_CHECKPOINTS_AFTER_TASKS_FINISH, false);

    // The jobs use no watermarks, so no timer needs to wake for them.
    settings.set(PipelineOptions.AUTO_WATERMARK_INTERVAL, Duration.ZERO);

    // Flink would restore uncompressed state with a separate read of the file for each byte.
    setDefault(env, settings, ExecutionOptions.SNAPSHOT_COMPRESSION, true);
    // Each message is sent at once. Messages are large or rare, so batching them gains nothing, and
    // it needs a thread that keeps waking.
    setDefault(env, settings, ExecutionOptions.BUFFER_TIMEOUT, Duration.ZERO);
    setDefault(env, settings, CheckpointingOptions.TOLERABLE_FAILURE_NUMBER, 5);
    setDefault(env, settings, RestartStrategyOptions.RESTART_STRATEGY, "exponential-delay");
    setDefault(
        env,
        settings,
        RestartStrategyOptions.RESTART_STRATEGY_EXPONENTIAL_DELAY_MAX_BACKOFF,
        Duration.ofSeconds(30));
    env.configure(settings);
    env.setParallelism(parallelism);
  }

  /** Sets an option unless the user has set it. */
  private static <T> void setDefault(
      StreamExecutionEnvironment env, Configuration settings, ConfigOption<T> option, T value) {
    settings.set(option, env.getConfiguration().getOptional(option).orElse(value));
  }
}
