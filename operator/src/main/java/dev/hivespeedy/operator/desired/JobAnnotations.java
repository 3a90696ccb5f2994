package dev.hivespeedy.operator.desired;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The operator's record of a job, kept in annotations of its FlinkDeployment. They change in the
 * same write as the spec, so a restarted operator continues exactly where it stopped.
 *
 * @param restartHash a hash of everything that restarts the job when it changes
 * @param tableHash a hash of the part of that which comes from the table, not from the operator's
 *     defaults
 */
public record JobAnnotations(
    String restartHash, String tableHash, Optional<JobTransition> transition) {
  /**
   * The path of a copy of {@code restartHash} in the spec. The Flink operator's status repeats the
   * spec that it deployed, so the copy shows which one is running.
   */
  public static final String RESTART_HASH_IN_SPEC =
      "/jobManager/podTemplate/metadata/annotations/hivespeedy.dev~1run";

  static final String RESTART_HASH = "hivespeedy.dev/run";
  private static final String TABLE_HASH = "hivespeedy.dev/asked";
  private static final String TRANSITION = "hivespeedy.dev/move";

  public static JobAnnotations of(HasMetadata deployment) {
    Map<String, String> annotations = deployment.getMetadata().getAnnotations();
    return new JobAnnotations(
        annotations.getOrDefault(RESTART_HASH, ""),
        annotations.getOrDefault(TABLE_HASH, ""),
        parse(annotations.getOrDefault(TRANSITION, "")));
  }

  private static Optional<JobTransition> parse(String transition) {
    String[] words = transition.split(" ", 2);
    try {
      return words.length < 2
          ? Optional.empty()
          : Optional.of(
              new JobTransition(JobTransition.Kind.valueOf(words[0]), Instant.parse(words[1])));
    } catch (IllegalArgumentException | DateTimeParseException writtenByAnotherRelease) {
      return Optional.empty();
    }
  }

  JobAnnotations with(Optional<JobTransition> other) {
    return new JobAnnotations(restartHash, tableHash, other);
  }

  Map<String, String> asMap() {
    String transitionText = transition.map(each -> each.kind() + " " + each.since()).orElse("none");
    return new TreeMap<>(
        Map.of(RESTART_HASH, restartHash, TABLE_HASH, tableHash, TRANSITION, transitionText));
  }
}
