package dev.hivespeedy.ingest.message;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.Epoch;
import dev.hivespeedy.ledger.model.LogEntry;
import java.util.List;

/** What the planner tells the other steps. */
@JsonTypeInfo(use = JsonTypeInfo.Id.CLASS)
public sealed interface PlannerMessage {

  /** Raw files for one reader. */
  record Assignment(int reader, List<ReadTask> items) implements PlannerMessage {}

  /** Goes to every subtask. None keeps it in its state: a restored planner gives it again. */
  sealed interface Order extends PlannerMessage {}

  /** The planner has taken this epoch. */
  record Started(Epoch epoch) implements Order {}

  /** More raw files were found, which the log is to say. */
  record Found(BuildId build, LogEntry.Found entry) implements Order {}

  /** The period has ended: roll everything once, so that it is converted during the wait. */
  record Flush(BuildId build) implements Order {}

  /** From now on, roll everything at every checkpoint. */
  record Seal(BuildId build, LogEntry.Seal entry) implements Order {}

  /** The build's log is closed, or the build was dropped. */
  record Forget(BuildId build) implements Order {}
}
