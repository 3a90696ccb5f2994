package dev.hivespeedy.operator.desired;

import io.fabric8.kubernetes.api.model.HasMetadata;
import java.time.Instant;
import java.time.format.DateTimeParseException;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How far a job's life has come, kept in its FlinkDeployment's annotations. They change in the same
 * write as its spec, so an operator that restarts finds exactly where it was.
 *
 * @param run a hash of all that restarts the job when it changes
 * @param asked a hash of the table's own part in that, as against the installation's
 */
public record JobAnnotations(String run, String asked, Optional<JobTransition> move) {
  /** A copy of {@code run}, by which the Flink operator's status tells which one it deployed. */
  public static final String RUN_IN_SPEC =
      "/jobManager/podTemplate/metadata/annotations/hivespeedy.dev~1run";

  static final String RUN = "hivespeedy.dev/run";
  private static final String ASKED = "hivespeedy.dev/asked";
  private static final String MOVE = "hivespeedy.dev/move";

  public static JobAnnotations of(HasMetadata deployment) {
    Map<String, String> annotations = deployment.getMetadata().getAnnotations();
    return new JobAnnotations(
        annotations.getOrDefault(RUN, ""),
        annotations.getOrDefault(ASKED, ""),
        parse(annotations.getOrDefault(MOVE, "")));
  }

  private static Optional<JobTransition> parse(String move) {
    String[] words = move.split(" ", 2);
    try {
      return words.length < 2
          ? Optional.empty()
          : Optional.of(
              new JobTransition(JobTransition.Kind.valueOf(words[0]), Instant.parse(words[1])));
    } catch (IllegalArgumentException | DateTimeParseException ofAnotherRelease) {
      return Optional.empty();
    }
  }

  JobAnnotations with(Optional<JobTransition> other) {
    return new JobAnnotations(run, asked, other);
  }

  Map<String, String> annotations() {
    String moving = move.map(each -> each.kind() + " " + each.since()).orElse("none");
    return new TreeMap<>(Map.of(RUN, run, ASKED, asked, MOVE, moving));
  }
}
