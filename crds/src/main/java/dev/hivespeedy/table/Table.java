package dev.hivespeedy.table;

import java.net.URI;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A checked {@code HiveSpeedyTable}.
 *
 * @param startFrom the first period that is ours; null for the one in which the pipeline first ran
 * @param settingsId what the operator calls the live settings; null where there is no operator
 */
public record Table(
    PipelineName pipeline,
    Source source,
    Location location,
    Encoding encoding,
    long targetFileBytes,
    Partitioning partitioning,
    @Nullable Period startFrom,
    LateFiles lateFiles,
    BadData badData,
    List<Rebuild> rebuilds,
    Duration latencyObjective,
    Staging staging,
    S3 s3,
    Flink flink,
    @Nullable String settingsId) {

  /** The folder below the table's location that holds all of ours that is not table data. */
  public static final String WORK_FOLDER = "_speedy";

  /** Where raw files land, and how we learn of them. */
  public record Source(SourceLayout layout, @Nullable Kinesis kinesis, Duration sweepInterval) {}

  /** The stream, by its name, that carries S3 event notifications. */
  public record Kinesis(String region, String stream, @Nullable URI endpoint) {}

  /** Where staged files and chunks live, and how much JSON a staged file holds. */
  public record Staging(Location location, long rollBytes) {}

  /** How to reach S3. Credentials come from the AWS provider chain. */
  public record S3(@Nullable URI endpoint, @Nullable String region, boolean pathStyleAccess) {}

  /** What both jobs need of Flink, on a cluster and off it. */
  public record Flink(
      Location stateLocation,
      Duration checkpointInterval,
      int ingestParallelism,
      int convertParallelism) {}
}
