package dev.hivespeedy.operator.observed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.table.LiveSetting;
import java.util.Optional;

/**
 * What a JobManager reports about its job. The operator needs this because the Flink operator's
 * status shows a job that keeps restarting as running, and has an exception only once the job has
 * failed for good.
 *
 * @param checkpointed whether the job has completed a checkpoint under this JobManager
 * @param failure why the job last failed, unless it has completed a checkpoint since
 */
public record JobHealth(
    boolean checkpointed,
    boolean restored,
    Optional<Causes> failure,
    Optional<String> savepointError,
    Optional<String> settingsId) {

  /** Parses the responses of the three routes of Flink's REST API with these names. */
  public static JobHealth of(JsonNode checkpoints, JsonNode exceptions, JsonNode accumulators) {
    JsonNode latest = checkpoints.path("latest");
    JsonNode exception = exceptions.at("/exceptionHistory/entries/0");
    boolean failing = exception.path("timestamp").asLong() > time(latest.path("completed"));
    JsonNode failed = latest.path("failed");
    boolean savepointFailed =
        failed.path("is_savepoint").asBoolean() && time(failed) > time(latest.path("savepoint"));
    return new JobHealth(
        latest.hasNonNull("completed"),
        latest.hasNonNull("restored"),
        failing
            ? Optional.of(Causes.ofStackTrace(exception.path("stacktrace").asText()))
            : Optional.empty(),
        savepointFailed ? Optional.of(failed.path("failure_message").asText()) : Optional.empty(),
        accumulators
            .path("user-task-accumulators")
            .valueStream()
            .filter(each -> each.path("name").asText().equals(LiveSetting.ID))
            .map(each -> each.path("value").asText())
            .filter(id -> !id.isEmpty())
            .findFirst());
  }

  private static long time(JsonNode checkpoint) {
    return checkpoint.path("trigger_timestamp").asLong();
  }
}
