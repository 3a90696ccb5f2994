package dev.hivespeedy.commit;

import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.Revision;
import dev.hivespeedy.pipeline.FoundSuccess;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Table;
import java.util.List;
import java.util.Set;
import org.apache.commons.collections4.ListUtils;
import org.jspecify.annotations.Nullable;

/** What a reader would find of a period. A file is named by its key in the table's store. */
public interface PeriodContents {
  /** Reads the period's folder, or its part of the Iceberg snapshot, as it is now. */
  static PeriodContents read(Table table, PipelineStores stores, PeriodLedger ledger) {
    return Destination.of(table, Catalogs.entry(table, stores.table()).orElse(null), stores, ledger)
        .read();
  }

  @Nullable FoundSuccess success();

  Set<String> keys();

  /** Returns the files that other programs wrote, their {@code _SUCCESS} included. */
  default List<String> foreign(PeriodHistory history) {
    FoundSuccess success = success();
    return ListUtils.union(
        foreignFiles(history),
        success != null && success.ours() == null ? List.of(success.file().key()) : List.of());
  }

  List<String> foreignFiles(PeriodHistory history);

  /** Returns the revision's files whose rows are wholly or partly missing. */
  List<String> missing(Revision revision);
}
