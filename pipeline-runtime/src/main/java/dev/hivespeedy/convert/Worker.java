package dev.hivespeedy.convert;

import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.memory.HeapTooSmallException;
import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.RecordRules;
import dev.hivespeedy.table.Table;

/** Runs convert and join tasks, and returns their ledger entries. */
record Worker(PipelineStores storage, Table table, MemoryBudget budget) {
  TaskResults run(TaskBatch batch) {
    Build build = batch.build();
    TableFormat format = Formats.forBuild(build.encoding(), build.syncMarker());
    RecordRules rules = storage.ledger().rulesOf(build, table);
    return new TaskResults(
        build.id(), storage.parallel().map(batch.tasks(), task -> run(task, build, rules, format)));
  }

  /** A refusal may concern one period's folder, so it costs the build and not the job (P7). */
  private WorkEntry run(Task task, Build build, RecordRules rules, TableFormat format) {
    Partitioning partitioning = table.partitioning();
    Period period = build.id().period();
    try {
      if (task instanceof Task.Convert convert) {
        Partition partition = convert.partition();
        TableFormat its =
            partition.equals(Partition.REJECTS)
                ? format
                : format.inPartition(HivePaths.keyValues(partitioning, period, partition));
        return new Converter(storage, build, rules, its, budget, convert).convert();
      }
      return new Joiner(
              storage,
              build.id(),
              format,
              FileKeys.periodFolder(partitioning, period),
              budget.shared())
          .join((Task.Join) task);
    } catch (OutOfMemoryError e) {
      throw new HeapTooSmallException(e, "converting period " + period);
    } catch (StoreException.Refused e) {
      return new WorkEntry.Doubt("the store refused: " + e.getMessage());
    }
  }
}
