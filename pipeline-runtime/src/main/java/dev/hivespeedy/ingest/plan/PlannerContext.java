package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.ledger.model.Epoch;
import dev.hivespeedy.ledger.model.TableOrigin;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;

/**
 * What the planners of all periods share.
 *
 * @param epoch this start of the ingest job. Only the newest epoch may begin or drop builds
 */
record PlannerContext(
    PipelineStores stores,
    TableOrigin origin,
    LedgerPoller poller,
    Sweeper sweeper,
    ReadTaskBatch readTasks,
    Epoch epoch,
    RunMode mode,
    PlannerOutput output) {
  /** Throws if a newer ingest job has taken over the table. */
  void requireNewestEpoch() {
    stores.ledger().epochs().checkNewest(epoch);
  }

  PeriodSchedule scheduleOf(Table table, Period period) {
    return new PeriodSchedule(table, period, mode, epoch.startedAt());
  }
}
