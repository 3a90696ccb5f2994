package dev.hivespeedy.flink;

import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.move.LedgerMove;
import dev.hivespeedy.table.FixedLayout;
import dev.hivespeedy.table.Table;
import java.io.Serializable;
import java.time.Instant;

/**
 * A resource as it was when a job began, with the SerDe and the partition columns that it leaves to
 * its catalog filled in. Flink sends it to every task, so a task can restart while the file holds a
 * bad edit or the catalog is down.
 */
public record SettledResource(ResourceText file, FixedLayout layout) implements Serializable {
  public Table table() {
    return file.asWritten().settle(layout);
  }

  /** Carries out the {@link LedgerMove}, if one is due, and tries again while a store is down. */
  public SettledResource awaitLedgerMove() throws InterruptedException {
    return ResourceText.retryUntilDone(
        () -> {
          new LedgerMove(table(), PipelineStores.of(table())).run(Instant.now());
          return this;
        },
        error -> {});
  }
}
