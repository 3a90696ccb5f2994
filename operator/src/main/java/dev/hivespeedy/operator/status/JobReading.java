package dev.hivespeedy.operator.status;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import io.fabric8.kubernetes.api.model.GenericKubernetesResource;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the Flink operator says of a FlinkDeployment. States stay text and the status is read as a
 * tree, because each release adds values and fields that the typed model would refuse.
 *
 * @param seen whether a Flink operator has ever acted on it
 * @param current whether what is deployed is the newest spec
 */
public record JobReading(
    String name,
    boolean seen,
    boolean current,
    String jobManagerState,
    String jobState,
    Optional<String> error) {
  private static final ObjectMapper JSON = new ObjectMapper();

  public static JobReading of(GenericKubernetesResource deployment) {
    JsonNode status = JSON.valueToTree(deployment.getAdditionalProperties()).path("status");
    long generation = generationActedOn(status);
    return new JobReading(
        deployment.getMetadata().getName(),
        generation > 0,
        generation == deployment.getMetadata().getGeneration()
            && status.at("/reconciliationStatus/state").asText().equals("DEPLOYED")
            && !deployment.isMarkedForDeletion(),
        text(status.path("jobManagerDeploymentStatus")).orElse("MISSING"),
        text(status.at("/jobStatus/state")).orElse("not submitted"),
        text(status.path("error")).map(JobReading::messages));
  }

  boolean isRunning() {
    return jobManagerState.equals("READY") && jobState.equals("RUNNING");
  }

  /** Before 1.8 the generation is only to be found inside a JSON string. */
  private static long generationActedOn(JsonNode status) {
    return status.hasNonNull("observedGeneration")
        ? status.path("observedGeneration").asLong()
        : parse(status.at("/reconciliationStatus/lastReconciledSpec").asText())
            .at("/resource_metadata/metadata/generation")
            .asLong();
  }

  /** An error is plain text, or JSON with a message, its causes and perhaps stack traces. */
  private static String messages(String error) {
    JsonNode exception = parse(error);
    String messages =
        Stream.concat(Stream.of(exception), exception.path("throwableList").valueStream())
            .flatMap(cause -> text(cause.path("message")).stream())
            .distinct()
            .collect(Collectors.joining(": "));
    return messages.isEmpty() ? error : messages;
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
