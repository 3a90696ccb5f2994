package dev.hivespeedy.commit;

import dev.hivespeedy.catalog.CatalogEntry;
import dev.hivespeedy.catalog.ExistingTable;
import dev.hivespeedy.catalog.HiveCatalog;
import dev.hivespeedy.catalog.iceberg.IcebergCatalog;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.ledger.model.Hold;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Table;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How readers come to see one period's files. Every step may be repeated, by any watcher. */
interface Destination {
  static Destination of(
      Table table, @Nullable CatalogEntry entry, PipelineStores storage, PeriodLedger ledger) {
    if (entry != null && entry.catalog() instanceof IcebergCatalog iceberg) {
      return new SnapshotDestination(table, entry, iceberg, storage, ledger);
    }
    return new FolderDestination(
        storage,
        ledger,
        FileKeys.periodFolder(table.partitioning(), ledger.period()),
        Optional.ofNullable(entry)
            .map(
                it ->
                    new PartitionRegistrar(
                        table, it, (HiveCatalog) it.catalog(), storage, ledger)));
  }

  PeriodContents read();

  /** Before step 1, so that what can be known, an outage too, leaves the table as it is. */
  Optional<Hold> objection(Commit commit);

  /** The end of step 3. The commit's files are whole, and it may yet fail. */
  Optional<CatalogRefusal> beforeMarker(Commit commit);

  /** The start of step 4. The ledger has said that the commit's files are there for good. */
  Optional<CatalogRefusal> afterMarker(Commit commit);

  /** Puts right what has become of a committed revision in the catalog. False if it cannot. */
  boolean mend(ExistingTable existing, Revision revision);
}
