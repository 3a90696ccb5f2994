package dev.hivespeedy.cli.run;

import dev.hivespeedy.catalog.CatalogException;
import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.commit.ReplacedTable;
import dev.hivespeedy.ingest.plan.RunMode;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.move.LedgerMove;
import dev.hivespeedy.pipeline.move.WorkLocationCheck;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Table;
import java.time.Instant;

/** Tries a table's stores, so that a wrong key or bucket gives one message before any work. */
public final class StoreAccessCheck {
  private StoreAccessCheck() {}

  /** For {@code speedy run}, which needs them all. Moves the ledger of 0.1.0's Iceberg table. */
  static void require(Table table, PipelineStores storage) {
    listSource(table, storage);
    new LedgerMove(table, storage).run(Instant.now());
    new WorkLocationCheck(table, storage).run();
    storage.staging().folders("");
    storage.ledger().checkOwner(table);
    storage.ledger().checkSchema(table);
    storage.ledger().checkStore(storage.nonce());
  }

  /** A run that goes on until it is stopped can read and convert while the catalog is down. */
  static void requireCatalog(Table table, PipelineStores storage, RunMode mode) {
    try {
      Catalogs.entry(table)
          .ifPresent(
              entry -> {
                ReplacedTable.check(table, entry, storage);
                entry.prepare(table);
              });
    } catch (CatalogException e) {
      if (mode == RunMode.ONCE || e instanceof CatalogException.Refused) {
        throw e;
      }
    }
  }

  /** For a command that may be run by someone who is allowed to see only the table. */
  public static PipelineStores open(Table table) {
    PipelineStores storage = PipelineStores.of(table);
    unlessRefused(() -> listSource(table, storage));
    unlessRefused(() -> storage.staging().folders(""));
    return new LedgerMove(table, storage).forReading();
  }

  private static void listSource(Table table, PipelineStores storage) {
    var period = table.partitioning().calendar().periodAt(Instant.now());
    storage.source().folders(table.source().layout().prefixes(period).get(0));
  }

  private static void unlessRefused(Runnable look) {
    try {
      look.run();
    } catch (StoreException.Refused e) {
      // If the command needs this store after all, it will say so itself.
    }
  }
}
