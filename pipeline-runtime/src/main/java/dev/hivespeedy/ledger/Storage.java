package dev.hivespeedy.ledger;

import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.store.Stores;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.SourceLayout;
import dev.hivespeedy.table.Table;
import java.util.List;
import java.util.Optional;

/** The three stores of a pipeline. The ledger lives in the table's. */
public record Storage(Store source, Store table, Store staging, Parallel parallel) {

  public static Storage of(Table table) {
    return new Storage(
        Stores.open(table.source().layout().root(), table.s3()),
        Stores.open(table.location(), table.s3()),
        Stores.open(table.staging().location(), table.s3()),
        Parallel.SHARED);
  }

  public Ledger ledger() {
    return new Ledger(table, parallel);
  }

  /** Lists the raw files of a period. */
  public List<StoredFile> rawFiles(SourceLayout layout, Period period) {
    return parallel
        .map(
            layout.prefixes(period),
            prefix ->
                source
                    .list(prefix)
                    .filter(file -> layout.periodOf(file.key()).equals(Optional.of(period)))
                    .toList())
        .stream()
        .flatMap(List::stream)
        .toList();
  }
}
