package dev.hivespeedy.convert;

import dev.hivespeedy.format.TableFormat;
import dev.hivespeedy.ledger.Build;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.WorkEntry;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Partitioning;

/** Does batches. */
record Worker(Storage storage, Partitioning partitioning) {

  Results run(Batch batch) {
    Build build = batch.build();
    TableFormat format = build.format();
    var converter = new Converter(storage, build, format);
    String folder = Places.periodFolder(partitioning, build.id().period());
    var joiner = new Joiner(storage, build.id(), format, folder);
    return new Results(
        build.id(), storage.parallel().map(batch.tasks(), task -> run(task, converter, joiner)));
  }

  /** A refusal may concern one period's folder, so it costs the build and not the job (P7). */
  private static WorkEntry run(Task task, Converter converter, Joiner joiner) {
    try {
      return task instanceof Task.Convert convert
          ? converter.convert(convert.file())
          : joiner.join((Task.Join) task);
    } catch (StoreException.Refused e) {
      return new WorkEntry.Doubt("the store refused: " + e.getMessage());
    }
  }
}
