package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.ledger.model.Epoch;
import dev.hivespeedy.ledger.model.TableOrigin;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PipelineStores;
import java.util.List;

/** What the planners of all periods share. */
record Planning(
    PipelineStores storage,
    TableOrigin origin,
    LedgerPoller follower,
    Sweeper sweeper,
    Readings readings,
    Epoch epoch,
    RunMode mode,
    Output output) {

  void checkNewest() {
    storage.ledger().epochs().checkNewest(epoch);
  }

  /** The rest of the job. */
  interface Output {
    void read(List<ReadTask> items);

    void order(PlannerMessage.Order order);

    /** A notification told of a raw file that was known already. */
    void repeated();
  }
}
