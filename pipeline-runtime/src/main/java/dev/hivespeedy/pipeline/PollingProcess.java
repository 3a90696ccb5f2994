package dev.hivespeedy.pipeline;

import dev.hivespeedy.ledger.model.LiveBuild;

/** The process that a {@link LedgerPoller} works for. Each waits for different records. */
public enum PollingProcess {
  PLANNER,
  CONVERT_JOB,
  WATCHER;

  /** Whether the process acts on the next work record of a build whose log is closed. */
  boolean awaitsWork(LiveBuild live) {
    return switch (this) {
      case PLANNER -> false;
      case CONVERT_JOB -> !live.isConverted();
      case WATCHER -> true;
    };
  }

  /** Whether the process learns of new builds from the index. The planner begins them itself. */
  boolean awaitsNewBuilds() {
    return this != PLANNER;
  }
}
