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
 * A FlinkDeployment, as Flink operators from 1.7 on describe it. It is read as a JSON tree and its
 * states stay strings, because each release adds values and fields that the typed model rejects.
 */
public final class ObservedDeployment {
  private static final ObjectMapper JSON = new ObjectMapper();
  private static final Map<String, SavepointCause> CAUSES =
      Map.of(
          "PERIODIC", SavepointCause.INTERVAL,
          "MANUAL", SavepointCause.TRIGGER,
          "UPGRADE", SavepointCause.STOP);

  /** From 1.10 on, this harmless error appears until the JobManager's job is submitted. */
  private static final String NO_JOB_YET = "Job Not Found";

  private final GenericKubernetesResource object;
  private final JsonNode spec;
  private final JsonNode status;

  /** The spec that the Flink operator last reconciled, with its own metadata about it. */
  private final JsonNode reconciled;

  public ObservedDeployment(GenericKubernetesResource object) {
    JsonNode content = JSON.valueToTree(object.getAdditionalProperties());
    this.object = object;
    this.spec = content.path("spec");
    this.status = content.path("status");
    this.reconciled = parse(status.at("/reconciliationStatus/lastReconciledSpec").asText());
  }

  public GenericKubernetesResource object() {
    return object;
  }

  public JobAnnotations annotations() {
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

  /** Tells whether a Flink operator has ever reconciled this FlinkDeployment. */
  public boolean wasReconciled() {
    return reconciledGeneration() > 0;
  }

  /** Tells whether the newest spec is deployed, ignoring fields that need no restart. */
  public boolean isCurrent() {
    // Compare the specs too. Release 1.10 never acknowledges a generation that needs no restart,
    // and the others do so only after a delay.
    boolean sameRun =
        Stream.of(JobAnnotations.RESTART_HASH_IN_SPEC, "/job/state")
            .allMatch(
                field ->
                    text(spec.at(field)).isPresent()
                        && spec.at(field).equals(reconciled.at("/spec" + field)));
    return isDeployed()
        && (sameRun || reconciledGeneration() == object.getMetadata().getGeneration());
  }

  /** Tells whether an earlier spec is still deployed, which the Flink operator must stop first. */
  public boolean runsOldSpec() {
    return isDeployed() && !isCurrent() && !isSuspended();
  }

  private boolean isDeployed() {
    return status.at("/reconciliationStatus/state").asText().equals("DEPLOYED");
  }

  private boolean isSuspended() {
    return status.path("lifecycleState").asText().equals("SUSPENDED");
  }

  /** Before 1.8 the status has no observedGeneration, so it is taken from the reconciled spec. */
  private long reconciledGeneration() {
    return status.hasNonNull("observedGeneration")
        ? status.path("observedGeneration").asLong()
        : reconciled.at("/resource_metadata/metadata/generation").asLong();
  }

  public boolean isRunning() {
    return isJobManagerReady() && jobState().equals("RUNNING");
  }

  /**
   * Tells whether a requested suspension is complete. It does not insist on the newest generation,
   * which the Flink operator never acknowledges for a job that is suspended or never ran.
   */
  public boolean isStopped() {
    return asksToSuspend() && (!wasReconciled() || isSuspended() || (isCurrent() && !isRunning()));
  }

  /** Returns when the job failed for good, or empty if it has not. */
  public Optional<Instant> failedAt() {
    return jobState().equals("FAILED") ? Optional.of(stateChangedAt()) : Optional.empty();
  }

  /** Returns when the Flink operator last saw the job's state change. */
  Instant stateChangedAt() {
    return Instant.ofEpochMilli(status.at("/jobStatus/updateTime").asLong());
  }

  /** Tells whether the JobManager is up but does not know the job. */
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

  /** Returns the savepoint that the job was deployed from, if the job has not started since. */
  Optional<String> savepointToStartFrom() {
    JsonNode specs = status.path("reconciliationStatus");
    boolean waiting =
        isDeployed()
            && !isJobManagerReady()
            && usedSavepointMode()
            && !specs.path("lastReconciledSpec").equals(specs.path("lastStableSpec"));
    return lastSavepoint().filter(path -> waiting);
  }

  /** Reads the mode that the Flink operator used, which may differ from the requested one. */
  private boolean usedSavepointMode() {
    return reconciled.at("/spec/job/upgradeMode").asText().equals("savepoint");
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

  /** Returns the job's id while there is a JobManager to ask about it. */
  public Optional<String> jobId() {
    return text(status.at("/jobStatus/jobId"))
        .filter(id -> id.matches("\\p{XDigit}{32}") && isJobManagerReady() && !isStopped());
  }

  /** Returns when the Flink operator last stopped or started the job. */
  public Instant reconciledAt() {
    return Instant.ofEpochMilli(
        status.at("/reconciliationStatus/reconciliationTimestamp").asLong());
  }

  /** Parses the error, which is plain text, or JSON with a message and its causes. */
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

  /** Tells whether the Flink operator rejected the spec as invalid, and left the job as it was. */
  public boolean isRefused() {
    return parse(status.path("error").asText())
        .path("type")
        .asText()
        .endsWith("ValidationException");
  }

  /**
   * Lists the savepoints that this job took. It filters by folder, because the same fields can also
   * name a checkpoint, a placeholder or another job's savepoint.
   */
  public List<Savepoint> savepoints() {
    JsonNode info = status.at("/jobStatus/savepointInfo");
    Stream<Savepoint> listed =
        Stream.concat(
                info.path("savepointHistory").valueStream(), Stream.of(info.path("lastSavepoint")))
            .flatMap(entry -> savepoint(entry).stream());
    String folder = spec.at("/flinkConfiguration/state.savepoints.dir").asText();
    String prefix = folder.replaceFirst("/*$", "/savepoint-");
    return Stream.concat(listed, savepointOfTransition().stream())
        .filter(each -> each.path().startsWith(prefix))
        .toList();
  }

  /**
   * Returns the savepoint of the current upgrade or suspension. From 1.10 on it is in a separate
   * field, without a time. That field can be stale: it keeps its value after the savepoint is
   * deleted, and through transitions that take none.
   */
  private Optional<Savepoint> savepointOfTransition() {
    boolean fresh =
        annotations()
            .transition()
            .filter(
                transition ->
                    transition.kind().isUpgrade()
                        || transition.kind() == JobTransition.Kind.SUSPEND)
            .filter(transition -> !reconciledAt().isBefore(transition.since()))
            .isPresent();
    return text(status.at("/jobStatus/upgradeSavepointPath"))
        .filter(
            path -> fresh && usedSavepointMode() && !initialSavepoint().equals(Optional.of(path)))
        .map(path -> new Savepoint(path, reconciledAt().toString(), SavepointCause.STOP));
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
