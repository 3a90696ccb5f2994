package dev.hivespeedy.operator.desired;

import java.util.List;

/**
 * The aliases of Flink options. Without them, a default of the Flink operator's could override our
 * value under another name, and our value could override a user's.
 */
final class OptionNames {
  /** Our options that Flink has renamed. Each list starts with Flink's preferred name. */
  private static final List<List<String>> RENAMED =
      List.of(
          List.of(
              "execution.checkpointing.dir",
              "state.checkpoints.dir",
              "state.backend.fs.checkpointdir"),
          List.of(
              "execution.checkpointing.savepoint-dir",
              "state.savepoints.dir",
              "savepoints.state.backend.fs.dir"),
          List.of("execution.checkpointing.storage", "state.checkpoint-storage"),
          List.of(
              "high-availability.storageDir",
              "high-availability.zookeeper.storageDir",
              "recovery.zookeeper.storageDir"),
          List.of("high-availability.type", "recovery.mode", "high-availability"),
          List.of("kubernetes.jobmanager.cpu.amount", "kubernetes.jobmanager.cpu"),
          List.of("state.backend.type", "state.backend"),
          List.of("taskmanager.memory.managed.size", "taskmanager.memory.size"),
          List.of("web.submit.enable", "jobmanager.web.submit.enable"));

  /** Flink passes options with any of these prefixes to S3A, in no fixed order. */
  private static final List<String> S3_PREFIXES = List.of("fs.s3a.", "s3a.", "s3.");

  private OptionNames() {}

  /** Returns every name of {@code option}, the one with the highest precedence first. */
  static List<String> all(String option) {
    return S3_PREFIXES.stream()
        .filter(option::startsWith)
        .findFirst()
        .map(prefix -> ofS3(option.substring(prefix.length())))
        .or(() -> RENAMED.stream().filter(names -> names.contains(option)).findFirst())
        .orElse(List.of(option));
  }

  /** The names of S3A's option {@code fs.s3a.<suffix>}. */
  static List<String> ofS3(String suffix) {
    return S3_PREFIXES.stream().map(prefix -> prefix + suffix).toList();
  }
}
