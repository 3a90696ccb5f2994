package dev.hivespeedy.operator.observed;

import java.util.Optional;

/** What is known of something that the operator asks over HTTP. */
public sealed interface ProbeResult<T> {
  /** It has not been asked often enough to tell. */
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
