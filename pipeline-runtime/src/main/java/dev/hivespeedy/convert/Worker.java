package dev.hivespeedy.convert;

import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.ledger.Build;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.WorkEntry;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;

/** Does batches. */
record Worker(Storage storage, Partitioning partitioning) {
  Results run(Batch batch) {
    Build build = batch.build();
    TableFormat format = build.format();
    return new Results(
        build.id(), storage.parallel().map(batch.tasks(), task -> run(task, build, format)));
  }

  /** A refusal may concern one period's folder, so it costs the build and not the job (P7). */
  private WorkEntry run(Task task, Build build, TableFormat format) {
    Period period = build.id().period();
    try {
      if (task instanceof Task.Convert convert) {
        Partition partition = convert.partition();
        TableFormat its =
            partition.equals(Partition.REJECTS)
                ? format
                : format.inPartition(HivePaths.keyValues(partitioning, period, partition));
        return new Converter(storage, build, its).convert(convert);
      }
      return new Joiner(storage, build.id(), format, Places.periodFolder(partitioning, period))
          .join((Task.Join) task);
    } catch (StoreException.Refused e) {
      return new WorkEntry.Doubt("the store refused: " + e.getMessage());
    }
  }
}
