package dev.hivespeedy.operator.observed;

import java.util.Optional;

/** The result of polling a watcher or a JobManager over HTTP. */
public sealed interface ProbeResult<T> {
  /** There is no response yet, and too few requests have failed to call the server unreachable. */
  record Unknown<T>() implements ProbeResult<T> {}

  record Answered<T>(T value) implements ProbeResult<T> {}

  record Unreachable<T>(String cause) implements ProbeResult<T> {}

  default Optional<T> answer() {
    return this instanceof Answered<T> answered ? Optional.of(answered.value()) : Optional.empty();
  }

  default boolean isUnknown() {
    return this instanceof Unknown;
  }
}
