package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.message.ReadTask;
import java.util.List;

/** Receives what the planner sends to the other steps of the ingest job. */
public interface PlannerOutput {
  /** Hands raw files to the readers. */
  void read(List<ReadTask> tasks);

  /** Sends an order to every subtask of the later steps. */
  void order(PlannerMessage.Order order);

  /** Counts a notification of a raw file that was known already. */
  void repeated();
}
