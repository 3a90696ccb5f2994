package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.crd.generator.annotation.PreserveUnknownFields;
import io.fabric8.generator.annotation.Max;
import io.fabric8.generator.annotation.Min;
import io.fabric8.generator.annotation.Pattern;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** How the two Flink jobs run. */
@Section
@Buildable
public record FlinkSpec(
    @JsonPropertyDescription(
            "The folder of checkpoints and savepoints. When it is on S3, speedy run uses the local "
                + "disk instead. Default: _speedy/flink below the table's location, or "
                + "below an Iceberg table's workLocation.")
        @Nullable String stateLocation,
    @JsonPropertyDescription(
            "The time between checkpoints. At least 10ms. Default: "
                + FlinkSpec.CHECKPOINT_INTERVAL
                + ".")
        @Pattern(Syntax.DURATION)
        String checkpointInterval,
    @JsonPropertyDescription(
            "How state is carried over a restart for a change. Default: Savepoint.")
        UpgradeMode upgradeMode,
    @JsonPropertyDescription(
            "How long an upgraded job may take to run, beyond one checkpointInterval, before the upgrade is reported as stalled. At least 1s. Default: "
                + FlinkSpec.UPGRADE_TIMEOUT
                + ".")
        @Pattern(Syntax.DURATION)
        String upgradeTimeout,
    @JsonPropertyDescription("When savepoints are taken, and how many are kept.")
        Savepoints savepoints,
    @JsonPropertyDescription("The size of the job that reads raw files.") Job ingest,
    @JsonPropertyDescription("The size of the job that writes table files.") Job convert,
    @JsonPropertyDescription(
            "The image of both jobs and the watcher. Default: the operator's setting.")
        @Nullable String image,
    @JsonPropertyDescription("When the image is pulled. Default: the operator's setting.")
        @Nullable PullPolicy imagePullPolicy,
    @JsonPropertyDescription(
            "The service account of the jobs' pods. Default: the operator's setting.")
        @Nullable String serviceAccount,
    @JsonPropertyDescription("A pod template that is merged into both jobs' pods.")
        @PreserveUnknownFields
        @Nullable ObjectNode podTemplate,
    @JsonPropertyDescription(
            "Further Flink options for both jobs. Values are text, so quote numbers.")
        Map<String, String> configuration) {

  private static final String CHECKPOINT_INTERVAL = "30s";
  private static final String UPGRADE_TIMEOUT = "10m";

  public FlinkSpec {
    checkpointInterval = requireNonNullElse(checkpointInterval, CHECKPOINT_INTERVAL);
    upgradeMode = requireNonNullElse(upgradeMode, UpgradeMode.SAVEPOINT);
    upgradeTimeout = requireNonNullElse(upgradeTimeout, UPGRADE_TIMEOUT);
    savepoints = requireNonNullElse(savepoints, FlinkSpecSavepointsBuilder.builder().build());
    ingest = requireNonNullElse(ingest, FlinkSpecJobBuilder.builder().build());
    convert = requireNonNullElse(convert, FlinkSpecJobBuilder.builder().build());
    configuration = requireNonNullElse(configuration, Map.of());
  }

  /** When savepoints are taken, and how many are kept. */
  @Section
  @Buildable
  public record Savepoints(
      @JsonPropertyDescription(
              "The time between savepoints. At least 1s. Without it, none are taken by the clock.")
          @Pattern(Syntax.DURATION)
          @Nullable String interval,
      @JsonPropertyDescription(
              "How many savepoints of each job are kept. Default: " + Savepoints.KEEP + ".")
          @Min(1)
          @Max(Savepoints.MOST_KEPT)
          Integer keep,
      @JsonPropertyDescription("Any change of this number takes a savepoint now.")
          @Nullable Long trigger,
      @JsonPropertyDescription(
              "Savepoints to start the jobs from. Each is restored once, when it is set or changed.")
          Restore restore) {

    private static final int KEEP = 5;

    public Savepoints {
      keep = requireNonNullElse(keep, KEEP);
      restore = requireNonNullElse(restore, FlinkSpecRestoreBuilder.builder().build());
    }

    public static final int MOST_KEPT = 1000;
  }

  /** Savepoints to start the jobs from. */
  @Section
  @Buildable
  public record Restore(
      @JsonPropertyDescription("The path of a savepoint of the ingest job, as in status.jobs.")
          @Nullable String ingest,
      @JsonPropertyDescription("The path of a savepoint of the convert job, as in status.jobs.")
          @Nullable String convert) {}

  /** The size of one job. */
  @Section
  @Buildable
  public record Job(
      @JsonPropertyDescription(
              "How many tasks work side by side. Default: " + Job.PARALLELISM + ".")
          @Min(1)
          @Max(Job.MOST_TASKS)
          Integer parallelism,
      @JsonPropertyDescription(
              "The cores of each TaskManager, such as 0.5 (not 500m) or 2. Default: "
                  + Job.CPU
                  + ".")
          @Min(Job.FEWEST_CORES)
          @Max(Job.MOST_CORES)
          Double cpu,
      @JsonPropertyDescription(
              "The memory of each TaskManager, from 512Mi to 1Ti. Flink sets 768Mi aside, so give 1Gi "
                  + "or more. Default: "
                  + Job.MEMORY
                  + ".")
          @Pattern(Syntax.SIZE)
          String memory) {

    private static final int PARALLELISM = 2;
    private static final double CPU = 1;
    private static final String MEMORY = "2Gi";

    public Job {
      parallelism = requireNonNullElse(parallelism, PARALLELISM);
      cpu = requireNonNullElse(cpu, CPU);
      memory = requireNonNullElse(memory, MEMORY);
    }

    public static final int MOST_TASKS = 128;
    public static final double FEWEST_CORES = 0.01;
    public static final double MOST_CORES = 1024;
  }
}
