package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.PeriodHistory;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.pipeline.FoundSuccess;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;

/**
 * The {@code _SUCCESS} of one day of an hourly table. It stands only while every hour has its own.
 *
 * <p>A watcher records its upload, then looks at the hours, then completes it. A commit that will
 * take an hour's marker away is in the ledger before it aborts the recorded uploads. So the one or
 * the other sees the other's work, however long either stalls.
 */
record DayMarker(
    PipelineStores storage, Store store, Partitioning partitioning, Period day, String key) {
  /** It never changes, so that no late file can leave it out of date. */
  private record Content(int formatVersion, String period, int hours) {}

  /** One for each store that gets a {@code _SUCCESS}, if the hours have a folder for each day. */
  static List<DayMarker> of(PipelineStores storage, Partitioning partitioning, Period day) {
    return partitioning
        .days()
        .map(days -> FileKeys.success(FileKeys.periodFolder(days, day)))
        .stream()
        .flatMap(
            key ->
                storage.successStores().stream()
                    .map(store -> new DayMarker(storage, store, partitioning, day, key)))
        .toList();
  }

  /**
   * Writes it if it is due. Another program's stays.
   *
   * @param doubtful hours to look at first, since they were last seen uncommitted
   */
  void place(List<Period> doubtful) {
    if (store.head(key).isPresent()) {
      abortStrays();
    } else if (doubtful.stream().allMatch(this::isMarked) && areAllMarked()) {
      Upload upload = store.begin(key);
      Part part = store.putPart(upload, 1, ByteBuffer.wrap(content()));
      storage.ledger().day(day).propose(upload);
      if (areAllMarked()) {
        store.complete(upload, List.of(part));
      } else {
        store.abort(upload);
      }
    }
  }

  /** The ledger lists the uploads of both stores. Aborting one of the other store does nothing. */
  void withdraw() {
    storage.parallel().forEach(storage.ledger().day(day).proposed(), store::abort);
    byte[] ours = content();
    store
        .head(key)
        .filter(
            file -> file.size() == ours.length && Arrays.equals(ours, store.get(key).orElse(null)))
        .ifPresent(store::deleteIfUnchanged);
  }

  /** The first hour alone tells most days that are not whole: those on which a table began. */
  private boolean areAllMarked() {
    List<Period> hours = hours();
    return isMarked(hours.get(0))
        && !storage.parallel().map(hours.subList(1, hours.size()), this::isMarked).contains(false);
  }

  private boolean isMarked(Period hour) {
    PeriodLedger ledger = storage.ledger().period(hour);
    PeriodHistory history = ledger.history();
    return !history.needsFullBuild()
        && history.unfinished().isEmpty()
        && !history.isDamaged()
        && FoundSuccess.isCurrent(storage.work(), partitioning, ledger);
  }

  /** Those of watchers that crashed. */
  private void abortStrays() {
    try {
      store.uploads(key).forEach(store::abort);
    } catch (StoreException.Refused e) {
      // Clean-up warns that uploads cannot be listed.
    }
  }

  private byte[] content() {
    return StoredJson.bytes(new Content(1, day.toString(), hours().size()));
  }

  private List<Period> hours() {
    return partitioning.calendar().within(day);
  }
}
