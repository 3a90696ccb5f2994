package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import io.fabric8.kubernetes.api.model.Condition;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the operator has seen. */
@Section
@Buildable
public record HiveSpeedyTableStatus(
    @JsonPropertyDescription("The generation of the spec that this status describes.")
        long observedGeneration,
    @JsonPropertyDescription(
            "Ready: both jobs and the commit watcher run this spec. UpToDate: no upgrade is under way or due. SettingsApplied: the pipeline has taken up the settings that need no restart. NetworkPolicyReady: the table has a NetworkPolicy, which blocks neither the Flink operator nor Prometheus.")
        List<Condition> conditions,
    @JsonPropertyDescription("The newest period that has been committed.")
        @Nullable String lastCommittedPeriod,
    @JsonPropertyDescription(
            "The time from that period's end to its first _SUCCESS, such as 15m21s.")
        @Nullable String latency,
    @JsonPropertyDescription("When the latest commit of any period was made.")
        @Nullable String lastCommitTime,
    @JsonPropertyDescription(
            "The oldest period that is held to latencyObjective and has had no _SUCCESS. The period in which the resource was made, and those before it, are not held to it.")
        @Nullable String duePeriod,
    @JsonPropertyDescription("How many periods are Held. They do not turn Ready off.")
        int heldPeriods,
    @JsonPropertyDescription(
            "The periods that are Open, Sealed or Held, oldest first; at most "
                + HiveSpeedyTableStatus.MOST_PERIODS
                + ". Where not all fit, Held and newer ones are kept.")
        List<PendingPeriod> periods,
    @JsonPropertyDescription("The jobs that have been started.") List<JobStatus> jobs) {

  public static final int MOST_PERIODS = 20;

  /** That of a resource which the operator has not seen. */
  public static HiveSpeedyTableStatus none() {
    return HiveSpeedyTableStatusBuilder.builder().build();
  }

  public HiveSpeedyTableStatus {
    conditions = requireNonNullElse(conditions, List.of());
    periods = requireNonNullElse(periods, List.of());
    jobs = requireNonNullElse(jobs, List.of());
  }

  /** A period that awaits a commit. Its counts are left out, since they change all the time. */
  @Section
  @Buildable
  public record PendingPeriod(
      @JsonPropertyDescription("2021-05-29, or 2021-05-29T13 for an hour.") String period,
      @JsonPropertyDescription("How far the period has come.") PeriodState state,
      @JsonPropertyDescription("Why it is Held, in one word.") @Nullable HoldReason holdReason,
      @JsonPropertyDescription("Why it is Held: the cause and the remedy.")
          @Nullable String reason) {}

  /** One of the two Flink jobs. */
  @Section
  @Buildable
  public record JobStatus(
      @JsonPropertyDescription("ingest or convert.") String name,
      @JsonPropertyDescription("The name of its FlinkDeployment.") String flinkDeployment,
      @JsonPropertyDescription("The savepoints that are kept, newest first.")
          List<Savepoint> savepoints,
      @JsonPropertyDescription(
              "The path in flink.savepoints.restore, once the job has been started from it.")
          @Nullable String restoredFrom,
      @JsonPropertyDescription(
              "The savepoint that the job goes on from after an upgrade that could not start."
                  + " Shown until the job is healthy.")
          @Nullable String recoveringFrom,
      @JsonPropertyDescription("Why the latest attempt at a savepoint failed, if it did.")
          @Nullable String savepointError) {

    public JobStatus {
      savepoints = requireNonNullElse(savepoints, List.of());
    }
  }

  /** A savepoint of one job. */
  @Section
  @Buildable
  public record Savepoint(
      @JsonPropertyDescription("Its folder, as flink.savepoints.restore takes it.") String path,
      @JsonPropertyDescription("When it was taken.") String time,
      @JsonPropertyDescription("Why it was taken.") SavepointCause cause) {}
}
