package dev.hivespeedy.operator.observed;

import static java.util.function.Predicate.not;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.api.SavepointCause;
import dev.hivespeedy.operator.desired.JobAnnotations;
import dev.hivespeedy.operator.desired.JobTransition;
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
public final class ObservedDeployment {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, SavepointCause> CAUSES =
      Map.of(
          "PERIODIC", SavepointCause.INTERVAL,
          "MANUAL", SavepointCause.TRIGGER,
          "UPGRADE", SavepointCause.STOP);

  /** From 1.10 on, the error of a JobManager that is up before its job has been submitted. */
  private static final String NO_JOB_YET = "Job Not Found";

  private final GenericKubernetesResource object;
  private final JsonNode spec;
  private final JsonNode status;

  /** The spec that the Flink operator last acted on, and what it noted beside it. */
  private final JsonNode actedOn;

  public ObservedDeployment(GenericKubernetesResource object) {
    JsonNode content = JSON.valueToTree(object.getAdditionalProperties());
    this.object = object;
    this.spec = content.path("spec");
    this.status = content.path("status");
    this.actedOn = parse(status.at("/reconciliationStatus/lastReconciledSpec").asText());
  }

  public GenericKubernetesResource object() {
    return object;
  }

  public JobAnnotations stamp() {
    return JobAnnotations.of(object);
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
    return generationActedOn() > 0;
  }

  /** Whether what is deployed is the newest spec, but for fields that restart nothing. */
  public boolean isCurrent() {
    // 1.10 does not count a generation that needs no restart, and the others take a moment to.
    boolean sameRun =
        Stream.of(JobAnnotations.RUN_IN_SPEC, "/job/state")
            .allMatch(
                field ->
                    text(spec.at(field)).isPresent()
                        && spec.at(field).equals(actedOn.at("/spec" + field)));
    return isDeployed() && (sameRun || generationActedOn() == object.getMetadata().getGeneration());
  }

  /** Whether an earlier spec is still deployed, which the Flink operator has to stop first. */
  public boolean isYetToBeStopped() {
    return isDeployed() && !isCurrent() && !isSuspended();
  }

  private boolean isDeployed() {
    return status.at("/reconciliationStatus/state").asText().equals("DEPLOYED");
  }

  private boolean isSuspended() {
    return status.path("lifecycleState").asText().equals("SUSPENDED");
  }

  /** Before 1.8 it is not a field of the status. */
  private long generationActedOn() {
    return status.hasNonNull("observedGeneration")
        ? status.path("observedGeneration").asLong()
        : actedOn.at("/resource_metadata/metadata/generation").asLong();
  }

  public boolean isRunning() {
    return isJobManagerReady() && jobState().equals("RUNNING");
  }

  /** The Flink operator never acknowledges an edit of a suspended job, nor one that never ran. */
  public boolean isStopped() {
    return asksToSuspend() && (!isTakenUp() || isSuspended() || (isCurrent() && !isRunning()));
  }

  /** When the job gave up for good, if it has. */
  public Optional<Instant> failedAt() {
    return jobState().equals("FAILED") ? Optional.of(stateChangedAt()) : Optional.empty();
  }

  /** When the Flink operator last saw the job's state change. */
  Instant stateChangedAt() {
    return Instant.ofEpochMilli(status.at("/jobStatus/updateTime").asLong());
  }

  /** Whether there is a JobManager, and it knows of no such job. */
  boolean isJobMissing() {
    return isJobManagerReady() && jobState().equals("RECONCILING");
  }

  boolean hasRun() {
    return isRunning() || text(status.at("/reconciliationStatus/lastStableSpec")).isPresent();
  }

  Optional<String> lastSavepoint() {
    return text(status.at("/jobStatus/upgradeSavepointPath"))
        .or(() -> text(status.at("/jobStatus/savepointInfo/lastSavepoint/location")));
  }

  /** The savepoint that the job was deployed from, if it has not come up since. */
  Optional<String> savepointToStartFrom() {
    JsonNode specs = status.path("reconciliationStatus");
    boolean waiting =
        isDeployed()
            && !isJobManagerReady()
            && wasMovedBySavepoint()
            && !specs.path("lastReconciledSpec").equals(specs.path("lastStableSpec"));
    return lastSavepoint().filter(path -> waiting);
  }

  /** The Flink operator notes the mode that it used, which need not be the one asked for. */
  private boolean wasMovedBySavepoint() {
    return actedOn.at("/spec/job/upgradeMode").asText().equals("savepoint");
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
        .filter(not(NO_JOB_YET::equals))
        .map(ObservedDeployment::causes);
  }

  private static Causes causes(String error) {
    JsonNode exception = parse(error);
    List<String> messages =
        Stream.concat(Stream.of(exception), exception.path("throwableList").valueStream())
            .flatMap(cause -> text(cause.path("message")).stream())
            .distinct()
            .toList();
    return new Causes(messages.isEmpty() ? List.of(error) : messages);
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
    String folder = spec.at("/flinkConfiguration/state.savepoints.dir").asText();
    String prefix = folder.replaceFirst("/*$", "/savepoint-");
    return Stream.concat(listed, savepointOfMove().stream())
        .filter(each -> each.path().startsWith(prefix))
        .toList();
  }

  /**
   * From 1.10 on it has a field of its own, and no time. The field outlasts the savepoint, also
   * through moves that take none.
   */
  private Optional<Savepoint> savepointOfMove() {
    boolean fresh =
        stamp()
            .move()
            .filter(move -> move.kind().isUpgrade() || move.kind() == JobTransition.Kind.SUSPEND)
            .filter(move -> !actedOnAt().isBefore(move.since()))
            .isPresent();
    return text(status.at("/jobStatus/upgradeSavepointPath"))
        .filter(
            path -> fresh && wasMovedBySavepoint() && !initialSavepoint().equals(Optional.of(path)))
        .map(path -> new Savepoint(path, actedOnAt().toString(), SavepointCause.STOP));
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
