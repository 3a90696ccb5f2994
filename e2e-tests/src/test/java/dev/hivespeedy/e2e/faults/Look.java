package dev.hivespeedy.e2e.faults;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.util.List;
import java.util.Optional;

/**
 * What a reader finds in a day's folder.
 *
 * @param success its {@code _SUCCESS}, if the same one stood before and after the listing
 */
record Look(int day, List<StoredFile> files, Optional<String> success) {
  static Look take(Store table, Days days, int day) {
    String marker = days.folder(day) + "_SUCCESS";
    Optional<String> before = table.get(marker).map(bytes -> new String(bytes, UTF_8));
    List<StoredFile> files =
        table.list(days.folder(day)).filter(file -> !file.key().equals(marker)).toList();
    Optional<String> after = table.get(marker).map(bytes -> new String(bytes, UTF_8));
    return new Look(day, files, before.equals(after) ? before : Optional.empty());
  }
}
