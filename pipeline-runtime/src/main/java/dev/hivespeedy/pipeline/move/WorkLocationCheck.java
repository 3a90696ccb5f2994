package dev.hivespeedy.pipeline.move;

import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.StoreFactory;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Table;
import java.util.Optional;

/** Checks that an Iceberg table's ledger is in its work location. A Hive table always passes. */
public record WorkLocationCheck(Table table, PipelineStores stores) {

  /** Refuses a table whose ledger is yet to be moved, or was left at the default work location. */
  public void run() {
    if (!table.hasSeparateWorkLocation()) {
      return;
    }
    new LedgerMove(table, stores).requireDone();
    Optional<Location> other =
        Table.defaultWorkLocation(table.location())
            .filter(byDefault -> !byDefault.equals(table.workLocation()))
            .filter(byDefault -> stores.ledger().firstRun().isEmpty())
            .filter(this::holdsLedger);
    if (other.isPresent()) {
      throw new LedgerException(
          "The ledger of %s is in %s, not in %s. Leave table.workLocation out, or stop the pipeline and move that folder."
              .formatted(table.location(), other.get(), table.workLocation()),
          null);
    }
  }

  private boolean holdsLedger(Location location) {
    Store store = StoreFactory.open(location, table.s3());
    try {
      return store.list(Ledger.ROOT).findAny().isPresent();
    } catch (StoreException.Refused e) {
      return false; // The pipeline cannot have written where it may not look.
    }
  }
}
