package dev.hivespeedy.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.catalog.connect.Catalogs;
import dev.hivespeedy.catalog.iceberg.IcebergCatalog;
import dev.hivespeedy.catalog.iceberg.ListedFile;
import dev.hivespeedy.catalog.iceberg.PeriodKeys;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Table;
import java.util.List;
import java.util.Optional;

/**
 * What a reader finds of a day.
 *
 * @param success its {@code _SUCCESS}, if the same one stood before and after the files were found
 */
record Look(int day, List<StoredFile> files, Optional<String> success) {
  /** Looks in a day's folder, or for Iceberg in the table's snapshot. */
  static final class Taker {
    private final Table table;
    private final Store store;
    private final Days days;
    private final Optional<IcebergCatalog> iceberg;

    Taker(Table table, Store store, Days days) {
      this.table = table;
      this.store = store;
      this.days = days;
      iceberg = Catalogs.entry(table, store).map(entry -> (IcebergCatalog) entry.catalog());
    }

    Look take(int day) {
      String marker = days.folder(day) + "_SUCCESS";
      Optional<String> before = store.get(marker).map(bytes -> new String(bytes, UTF_8));
      List<StoredFile> files =
          iceberg
              .map(catalog -> inSnapshot(catalog, day))
              .orElseGet(
                  () ->
                      store
                          .list(days.folder(day))
                          .filter(file -> !file.key().equals(marker))
                          .toList());
      Optional<String> after = store.get(marker).map(bytes -> new String(bytes, UTF_8));
      return new Look(day, files, before.equals(after) ? before : Optional.empty());
    }

    private List<StoredFile> inSnapshot(IcebergCatalog catalog, int day) {
      return catalog.load().stream()
          .flatMap(
              found -> found.files(new PeriodKeys(table.partitioning(), days.period(day))).stream())
          .map(ListedFile::key)
          .sorted()
          .map(key -> store.head(key).orElseThrow())
          .toList();
    }
  }
}
