package dev.hivespeedy.ingest.message;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.Epoch;
import dev.hivespeedy.ledger.model.LogEntry;
import java.util.List;

/** A message from the planner to the other steps. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
public sealed interface PlannerMessage {

  /** Raw files that one subtask of the Read step is to read. */
  record Assignment(int reader, List<ReadTask> items) implements PlannerMessage {}

  /**
   * A message that every subtask of every step gets. No subtask saves an order in its state,
   * because after a failover the planner repeats those that still apply.
   */
  sealed interface Order extends PlannerMessage {}

  /** The planner has started, and has taken this epoch in the ledger. */
  record Started(Epoch epoch) implements Order {}

  /**
   * The planner has found more raw files. The Log step logs their number, which the status shows.
   */
  record Found(BuildId build, LogEntry.Found entry) implements Order {}

  /**
   * The period has ended. The writers finish their staged files once, so that these are converted
   * during the wait for late files.
   */
  record Flush(BuildId build) implements Order {}

  /**
   * The build gets no more raw files. From now on, the writers finish their staged files at every
   * checkpoint.
   */
  record Seal(BuildId build, LogEntry.Seal entry) implements Order {}

  /**
   * The build's log is closed or the build was dropped, so the steps discard what they hold of it.
   */
  record Forget(BuildId build) implements Order {}
}
