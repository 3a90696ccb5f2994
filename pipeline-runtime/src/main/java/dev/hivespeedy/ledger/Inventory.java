package dev.hivespeedy.ledger;

import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The records that a listing found in a folder. Following a folder by number cannot tell its end
 * from a gap, nor notice that a lifecycle rule has deleted what was read. A listing can.
 *
 * @param etags by key
 */
record Inventory(Map<String, String> etags) {
  static final Inventory EMPTY = new Inventory(Map.of());

  static Inventory take(Store store, String folder) {
    return new Inventory(
        store.list(folder).collect(Collectors.toMap(StoredFile::key, StoredFile::etag)));
  }

  /** No record of the earlier inventory was deleted, or deleted and written anew. */
  boolean keeps(Inventory earlier) {
    return etags.entrySet().containsAll(earlier.etags.entrySet());
  }

  boolean has(Records<?> records, int number) {
    return etags.containsKey(records.key(number));
  }

  boolean hasAllUpTo(Records<?> records, int last) {
    return IntStream.rangeClosed(1, last).allMatch(number -> has(records, number));
  }

  boolean hasAnyAfter(Records<?> records, int last) {
    return etags.keySet().stream()
        .flatMapToInt(key -> records.numberOf(key).stream())
        .anyMatch(n -> n > last);
  }
}
