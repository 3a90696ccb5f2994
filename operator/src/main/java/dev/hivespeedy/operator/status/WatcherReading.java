package dev.hivespeedy.operator.status;

import dev.hivespeedy.api.PipelineStatus;

/** What is known of a table's watcher. */
public sealed interface WatcherReading {
  /** It has not been asked often enough to tell. */
  record Unknown() implements WatcherReading {}

  record Answered(PipelineStatus status) implements WatcherReading {}

  record Unreachable(String cause) implements WatcherReading {}
}
