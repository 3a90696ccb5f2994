package dev.hivespeedy.api;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonPropertyDescription;
import dev.hivespeedy.api.internal.Syntax;
import io.fabric8.generator.annotation.Pattern;
import io.fabric8.generator.annotation.Required;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user asks for. */
@Section
@Buildable
public record HiveSpeedyTableSpec(
    @JsonPropertyDescription("Where raw JSON files land.") @Required SourceSpec source,
    @JsonPropertyDescription("The Hive table to write.") @Required TableSpec table,
    @JsonPropertyDescription(
            "The first period that is ours: 2021-05-29, or 2021-05-29T13 for hours. "
                + "Default: the period in which the pipeline first ran.")
        @Pattern(Syntax.PERIOD)
        @Nullable String startFrom,
    @JsonPropertyDescription(
            "How long a period stays open, and what becomes of files that miss it.")
        LateFilesSpec lateFiles,
    @JsonPropertyDescription("How much bad data a period may hold and still be committed.")
        BadDataSpec badData,
    @JsonPropertyDescription(
            "Periods to build once more. Each request stands until it is committed, period by "
                + "period. Taking it out stops it.")
        List<RebuildSpec> rebuilds,
    @JsonPropertyDescription(
            "The time allowed from a period's end to its _SUCCESS; it drives the alerts. "
                + "At least 1s. Default: "
                + HiveSpeedyTableSpec.LATENCY_OBJECTIVE
                + ".")
        @Pattern(Syntax.DURATION)
        String latencyObjective,
    @JsonPropertyDescription("Where records wait between the two jobs.") StagingSpec staging,
    @JsonPropertyDescription("How to reach S3.") S3Spec s3,
    @JsonPropertyDescription("On Kubernetes, stops both jobs and keeps their state.")
        boolean suspend,
    @JsonPropertyDescription(
            "How the two Flink jobs run. Off Kubernetes, only stateLocation, checkpointInterval "
                + "and parallelism apply.")
        FlinkSpec flink) {

  private static final String LATENCY_OBJECTIVE = "30m";

  public HiveSpeedyTableSpec {
    source = requireNonNullElse(source, SourceSpecBuilder.builder().build());
    table = requireNonNullElse(table, TableSpecBuilder.builder().build());
    lateFiles = requireNonNullElse(lateFiles, LateFilesSpecBuilder.builder().build());
    badData = requireNonNullElse(badData, BadDataSpecBuilder.builder().build());
    rebuilds = requireNonNullElse(rebuilds, List.of());
    latencyObjective = requireNonNullElse(latencyObjective, LATENCY_OBJECTIVE);
    staging = requireNonNullElse(staging, StagingSpecBuilder.builder().build());
    s3 = requireNonNullElse(s3, S3SpecBuilder.builder().build());
    flink = requireNonNullElse(flink, FlinkSpecBuilder.builder().build());
  }
}
