package dev.hivespeedy.commit;

import dev.hivespeedy.catalog.CatalogEntry;
import dev.hivespeedy.catalog.Existing;
import dev.hivespeedy.catalog.HiveCatalog;
import dev.hivespeedy.catalog.iceberg.IcebergCatalog;
import dev.hivespeedy.ledger.Hold;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.Revision;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.ledger.Verdict.Commit;
import dev.hivespeedy.table.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How readers come to see one period's files. Every step may be repeated, by any watcher. */
interface Destination {
  static Destination of(
      Table table, @Nullable CatalogEntry entry, Storage storage, PeriodLedger ledger) {
    if (entry != null && entry.catalog() instanceof IcebergCatalog iceberg) {
      return new SnapshotDestination(table, entry, iceberg, storage, ledger);
    }
    return new FolderDestination(
        storage,
        ledger,
        Places.periodFolder(table.partitioning(), ledger.period()),
        Optional.ofNullable(entry)
            .map(it -> new Registrar(table, it, (HiveCatalog) it.catalog(), storage, ledger)));
  }

  Contents read();

  /** Before step 1, so that what can be known, an outage too, leaves the table as it is. */
  Optional<Hold> objection(Commit commit);

  /** The end of step 3. The commit's files are whole, and it may yet fail. */
  Optional<Refusal> beforeMarker(Commit commit);

  /** The start of step 4. The ledger has said that the commit's files are there for good. */
  Optional<Refusal> afterMarker(Commit commit);

  /** Puts right what has become of a committed revision in the catalog. False if it cannot. */
  boolean mend(Existing existing, Revision revision);
}
