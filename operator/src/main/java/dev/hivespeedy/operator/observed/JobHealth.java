package dev.hivespeedy.operator.observed;

import com.fasterxml.jackson.databind.JsonNode;
import dev.hivespeedy.api.internal.LiveSettings;
import java.util.Optional;

/**
 * What a JobManager says of its job. The Flink operator's status does not tell a job that works
 * from one that restarts all the time, and has the exception only of a job that has given up.
 *
 * @param checkpointed whether it has completed a checkpoint under this JobManager
 * @param failure why it last failed, unless it has completed a checkpoint since
 */
public record JobHealth(
    boolean checkpointed,
    boolean restored,
    Optional<Causes> failure,
    Optional<String> savepointError,
    Optional<String> settingsId) {

  /** Takes the answers of Flink's REST routes of these names. */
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
            .filter(each -> each.path("name").asText().equals(LiveSettings.ID))
            .map(each -> each.path("value").asText())
            .filter(id -> !id.isEmpty())
            .findFirst());
  }

  private static long time(JsonNode checkpoint) {
    return checkpoint.path("trigger_timestamp").asLong();
  }
}
