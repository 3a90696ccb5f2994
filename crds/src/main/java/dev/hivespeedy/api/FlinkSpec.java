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
            "The folder for Flink's checkpoints and savepoints. If it is on S3, speedy run uses the local disk instead. Default: _speedy/flink below the table's location, or below an Iceberg table's workLocation.")
        @Nullable String stateLocation,
    @JsonPropertyDescription(
            "The time between Flink's checkpoints, at least 10ms. Default: "
                + FlinkSpec.CHECKPOINT_INTERVAL
                + ".")
        @Pattern(Syntax.DURATION)
        String checkpointInterval,
    @JsonPropertyDescription(
            "How a job keeps its state when an edit restarts it. Savepoint takes a savepoint first, LastState uses the latest checkpoint, and Stateless reads the uncommitted raw files again. Default: Savepoint.")
        UpgradeMode upgradeMode,
    @JsonPropertyDescription(
            "How long a job may take to run again after an upgrade, in addition to one checkpointInterval. After that time the upgrade is reported as stalled. At least 1s. Default: "
                + FlinkSpec.UPGRADE_TIMEOUT
                + ".")
        @Pattern(Syntax.DURATION)
        String upgradeTimeout,
    @JsonPropertyDescription("When savepoints are taken, and how many are kept.")
        Savepoints savepoints,
    @JsonPropertyDescription(
            "The parallelism, CPU and memory of the ingest job, which reads raw files.")
        Job ingest,
    @JsonPropertyDescription(
            "The parallelism, CPU and memory of the convert job, which writes table files.")
        Job convert,
    @JsonPropertyDescription(
            "The container image of both jobs and the commit watcher. Default: the operator's setting.")
        @Nullable String image,
    @JsonPropertyDescription("The pull policy of that image. Default: the operator's setting.")
        @Nullable PullPolicy imagePullPolicy,
    @JsonPropertyDescription(
            "The service account of the jobs' pods. Default: the operator's setting.")
        @Nullable String serviceAccount,
    @JsonPropertyDescription("A pod template that is merged into both jobs' pods.")
        @PreserveUnknownFields
        @Nullable ObjectNode podTemplate,
    @JsonPropertyDescription(
            "Further Flink options for both jobs. Each value must be text, so put numbers in quotes.")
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
              "The time between periodic savepoints, at least 1s. If it is not set, no periodic savepoints are taken.")
          @Pattern(Syntax.DURATION)
          @Nullable String interval,
      @JsonPropertyDescription(
              "How many savepoints of each job are kept. Default: " + Savepoints.KEEP + ".")
          @Min(1)
          @Max(Savepoints.MOST_KEPT)
          Integer keep,
      @JsonPropertyDescription("Change this number to take a savepoint of both jobs now.")
          @Nullable Long trigger,
      @JsonPropertyDescription(
              "The savepoints to start the jobs from. A job is restored once each time that its path is set or changed.")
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
      @JsonPropertyDescription(
              "The path of a savepoint of the ingest job, as status.jobs lists it.")
          @Nullable String ingest,
      @JsonPropertyDescription(
              "The path of a savepoint of the convert job, as status.jobs lists it.")
          @Nullable String convert) {}

  /** The parallelism, CPU and memory of one job. */
  @Section
  @Buildable
  public record Job(
      @JsonPropertyDescription("The job's Flink parallelism. Default: " + Job.PARALLELISM + ".")
          @Min(1)
          @Max(Job.MOST_TASKS)
          Integer parallelism,
      @JsonPropertyDescription(
              "The CPU cores of each TaskManager, as a number such as 0.5 (not 500m) or 2. Default: "
                  + Job.CPU
                  + ".")
          @Min(Job.FEWEST_CORES)
          @Max(Job.MOST_CORES)
          Double cpu,
      @JsonPropertyDescription(
              "The memory of each TaskManager, from 512Mi to 1Ti. Flink keeps 768Mi of it for itself, so give 1Gi or more. Default: "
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
