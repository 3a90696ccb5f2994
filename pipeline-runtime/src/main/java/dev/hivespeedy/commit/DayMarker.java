package dev.hivespeedy.commit;

import dev.hivespeedy.ledger.FoundSuccess;
import dev.hivespeedy.ledger.History;
import dev.hivespeedy.ledger.Json;
import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.Places;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * The {@code _SUCCESS} of one day of an hourly table. It stands only while every hour has its own.
 *
 * <p>A watcher records its upload, then looks at the hours, then completes it. A commit that will
 * take an hour's marker away is in the ledger before it aborts the recorded uploads. So the one or
 * the other sees the other's work, however long either stalls.
 */
record DayMarker(Storage storage, Partitioning partitioning, Period day, String key) {
  /** It never changes, so that no late file can leave it out of date. */
  private record Content(int formatVersion, String period, int hours) {}

  /** Empty unless the table's hours have a folder for each day. */
  static Optional<DayMarker> of(Storage storage, Partitioning partitioning, Period day) {
    return partitioning
        .days()
        .map(
            days ->
                new DayMarker(
                    storage, partitioning, day, Places.success(Places.periodFolder(days, day))));
  }

  /**
   * Writes it if it is due. Another program's stays.
   *
   * @param doubtful hours to look at first, since they were last seen uncommitted
   */
  void place(List<Period> doubtful) {
    if (table().head(key).isPresent()) {
      abortStrays();
    } else if (doubtful.stream().allMatch(this::isMarked) && areAllMarked()) {
      Upload upload = table().begin(key);
      Part part = table().putPart(upload, 1, ByteBuffer.wrap(content()));
      storage.ledger().day(day).propose(upload);
      if (areAllMarked()) {
        table().complete(upload, List.of(part));
      } else {
        table().abort(upload);
      }
    }
  }

  void withdraw() {
    storage.parallel().forEach(storage.ledger().day(day).proposed(), table()::abort);
    byte[] ours = content();
    table()
        .head(key)
        .filter(
            file ->
                file.size() == ours.length && Arrays.equals(ours, table().get(key).orElse(null)))
        .ifPresent(table()::deleteIfUnchanged);
  }

  /** The first hour alone tells most days that are not whole: those on which a table began. */
  private boolean areAllMarked() {
    List<Period> hours = hours();
    return isMarked(hours.get(0))
        && !storage.parallel().map(hours.subList(1, hours.size()), this::isMarked).contains(false);
  }

  private boolean isMarked(Period hour) {
    PeriodLedger ledger = storage.ledger().period(hour);
    History history = ledger.history();
    return !history.needsFullBuild()
        && history.unfinished().isEmpty()
        && !history.isDamaged()
        && FoundSuccess.isCurrent(table(), partitioning, ledger);
  }

  /** Those of watchers that crashed. */
  private void abortStrays() {
    try {
      table().uploads(key).forEach(table()::abort);
    } catch (StoreException.Refused e) {
      // Clean-up warns that uploads cannot be listed.
    }
  }

  private byte[] content() {
    return Json.bytes(new Content(1, day.toString(), hours().size()));
  }

  private List<Period> hours() {
    return partitioning.calendar().within(day);
  }

  private Store table() {
    return storage.table();
  }
}
