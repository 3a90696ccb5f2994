package dev.hivespeedy.ledger;

import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * The records that one listing found. Reading records by number cannot tell the end of a folder
 * from a gap, nor notice that a lifecycle rule has deleted what was read. A listing shows both.
 *
 * @param etags by key
 */
record RecordListing(Map<String, String> etags) {
  static final RecordListing EMPTY = new RecordListing(Map.of());

  static RecordListing take(Store store, String folder) {
    return new RecordListing(
        store.list(folder).collect(Collectors.toMap(StoredFile::key, StoredFile::etag)));
  }

  /** Whether every record of the earlier listing is still there, and none was written anew. */
  boolean keeps(RecordListing earlier) {
    return etags.entrySet().containsAll(earlier.etags.entrySet());
  }

  boolean has(RecordFolder<?> records, int number) {
    return etags.containsKey(records.key(number));
  }

  boolean hasAllUpTo(RecordFolder<?> records, int last) {
    return IntStream.rangeClosed(1, last).allMatch(number -> has(records, number));
  }

  /** The highest number that the listing has in that folder, or 0. */
  int last(RecordFolder<?> records) {
    return etags.keySet().stream()
        .flatMapToInt(key -> records.numberOf(key).stream())
        .max()
        .orElse(0);
  }

  /** The part of the listing that lies in one folder. */
  RecordListing below(String folder) {
    return new RecordListing(
        etags.entrySet().stream()
            .filter(entry -> entry.getKey().startsWith(folder))
            .collect(Collectors.toMap(Map.Entry::getKey, Map.Entry::getValue)));
  }
}
