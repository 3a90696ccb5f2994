package dev.hivespeedy.operator.observed;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.api.SavepointCause;
import dev.hivespeedy.operator.desired.Stamp;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A FlinkDeployment, as Flink operators from 1.7 on describe it. It is read as a tree and states
 * stay text, because each release adds values and fields that the typed model would refuse.
 */
public final class Deployment {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, SavepointCause> CAUSES =
      Map.of(
          "PERIODIC", SavepointCause.INTERVAL,
          "MANUAL", SavepointCause.TRIGGER,
          "UPGRADE", SavepointCause.STOP);

  private final GenericKubernetesResource object;
  private final JsonNode spec;
  private final JsonNode status;
  private final long generationActedOn;

  public Deployment(GenericKubernetesResource object) {
    JsonNode content = JSON.valueToTree(object.getAdditionalProperties());
    this.object = object;
    this.spec = content.path("spec");
    this.status = content.path("status");
    // Before 1.8 the generation is only to be found inside a JSON string.
    this.generationActedOn =
        status.hasNonNull("observedGeneration")
            ? status.path("observedGeneration").asLong()
            : parse(status.at("/reconciliationStatus/lastReconciledSpec").asText())
                .at("/resource_metadata/metadata/generation")
                .asLong();
  }

  public GenericKubernetesResource object() {
    return object;
  }

  public Stamp stamp() {
    return Stamp.of(object);
  }

  public boolean asksToSuspend() {
    return spec.at("/job/state").asText().equals("suspended");
  }

  public boolean asksForLastState() {
    return spec.at("/job/upgradeMode").asText().equals("last-state");
  }

  public Optional<String> initialSavepoint() {
    return text(spec.at("/job/initialSavepointPath"));
  }

  /** Whether a Flink operator has ever acted on it. */
  public boolean isTakenUp() {
    return generationActedOn > 0;
  }

  /** Whether what is deployed is the newest spec. */
  public boolean isCurrent() {
    return generationActedOn == object.getMetadata().getGeneration()
        && status.at("/reconciliationStatus/state").asText().equals("DEPLOYED");
  }

  public boolean isRunning() {
    return isJobManagerReady() && jobState().equals("RUNNING");
  }

  /** The Flink operator never acknowledges an edit of a suspended job, nor one that never ran. */
  public boolean isStopped() {
    return asksToSuspend()
        && (!isTakenUp()
            || status.path("lifecycleState").asText().equals("SUSPENDED")
            || (isCurrent() && !isRunning()));
  }

  /** When the job gave up for good, if it has. */
  public Optional<Instant> failedAt() {
    return Optional.of(Instant.ofEpochMilli(status.at("/jobStatus/updateTime").asLong()))
        .filter(unused -> jobState().equals("FAILED"));
  }

  boolean hasRun() {
    return isRunning() || text(status.at("/reconciliationStatus/lastStableSpec")).isPresent();
  }

  boolean knowsSavepoint() {
    return text(status.at("/jobStatus/savepointInfo/lastSavepoint/location"))
        .or(() -> text(status.at("/jobStatus/upgradeSavepointPath")))
        .isPresent();
  }

  String jobManagerState() {
    return text(status.path("jobManagerDeploymentStatus")).orElse("MISSING");
  }

  String jobState() {
    return text(status.at("/jobStatus/state")).orElse("not submitted");
  }

  private boolean isJobManagerReady() {
    return jobManagerState().equals("READY");
  }

  /** Present while there is a JobManager to ask about the job. */
  public Optional<String> jobId() {
    return text(status.at("/jobStatus/jobId"))
        .filter(id -> id.matches("\\p{XDigit}{32}") && isJobManagerReady() && !isStopped());
  }

  /** When the Flink operator last stopped or started the job. */
  public Instant actedOnAt() {
    return Instant.ofEpochMilli(
        status.at("/reconciliationStatus/reconciliationTimestamp").asLong());
  }

  /** It is plain text, or JSON with a message, its causes and perhaps stack traces. */
  public Optional<Causes> error() {
    return text(status.path("error"))
        .map(
            error -> {
              JsonNode exception = parse(error);
              List<String> messages =
                  Stream.concat(Stream.of(exception), exception.path("throwableList").valueStream())
                      .flatMap(cause -> text(cause.path("message")).stream())
                      .distinct()
                      .toList();
              return new Causes(messages.isEmpty() ? List.of(error) : messages);
            });
  }

  /** Whether the Flink operator finds the spec invalid, and so leaves the job as it was. */
  public boolean isRefused() {
    return parse(status.path("error").asText())
        .path("type")
        .asText()
        .endsWith("ValidationException");
  }

  /** Those that this job took. The same fields can name a checkpoint, a marker or another's. */
  public List<Savepoint> savepoints() {
    JsonNode info = status.at("/jobStatus/savepointInfo");
    Stream<Savepoint> listed =
        Stream.concat(
                info.path("savepointHistory").valueStream(), Stream.of(info.path("lastSavepoint")))
            .flatMap(entry -> savepoint(entry).stream());
    Stream<Savepoint> ofUpgrade =
        text(status.at("/jobStatus/upgradeSavepointPath"))
            .filter(path -> !initialSavepoint().equals(Optional.of(path)))
            .map(path -> new Savepoint(path, actedOnAt().toString(), SavepointCause.STOP))
            .stream();
    String folder = spec.at("/flinkConfiguration/state.savepoints.dir").asText();
    String prefix = folder.replaceFirst("/*$", "/savepoint-");
    return Stream.concat(listed, ofUpgrade).filter(each -> each.path().startsWith(prefix)).toList();
  }

  private static Optional<Savepoint> savepoint(JsonNode entry) {
    String time = Instant.ofEpochMilli(entry.path("timeStamp").asLong()).toString();
    return Optional.ofNullable(CAUSES.get(entry.path("triggerType").asText()))
        .map(cause -> new Savepoint(entry.path("location").asText(), time, cause));
  }

  private static JsonNode parse(String text) {
    try {
      return JSON.readTree(text);
    } catch (JsonProcessingException notJson) {
      return MissingNode.getInstance();
    }
  }

  private static Optional<String> text(JsonNode node) {
    return Optional.ofNullable(node.textValue()).filter(text -> !text.isBlank());
  }
}
