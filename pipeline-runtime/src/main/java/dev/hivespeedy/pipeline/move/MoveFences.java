package dev.hivespeedy.pipeline.move;

import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.ledger.RecordFolder;
import dev.hivespeedy.ledger.model.BuildVerdict;
import dev.hivespeedy.ledger.model.BuildVerdict.Commit;
import dev.hivespeedy.ledger.model.CommitResult;
import dev.hivespeedy.ledger.model.Epoch;
import dev.hivespeedy.ledger.model.StoredJson;
import dev.hivespeedy.ledger.model.SuccessUpload;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.Upload;
import dev.hivespeedy.table.Location;
import dev.hivespeedy.table.Period;
import java.io.IOException;
import java.time.Instant;
import java.util.Optional;

/**
 * Stops the processes of 0.1.0 from using a ledger that a {@link LedgerMove} is about to copy.
 *
 * <p>A fence is a record in a format version that 0.1.0 refuses to read. One takes the number of
 * the next epoch, which stops the ingest job. One in each period takes the number of the next
 * verdict, so that no watcher can begin a commit, however long it has been frozen.
 *
 * @param ledger the one in the table's location
 */
record MoveFences(Ledger ledger, Location destination) {
  /** Far above the versions of real records, so that later releases refuse a fence too. */
  private static final int UNREADABLE_VERSION = 1000;

  private record Fence(int formatVersion, String movedTo) {}

  /** Where the ledger is going or has gone, if these bytes are a fence. */
  static Optional<String> destinationIn(byte[] record) {
    try {
      return Optional.ofNullable(StoredJson.MAPPER.readTree(record).path("movedTo").textValue());
    } catch (IOException e) {
      return Optional.empty(); // A damaged record is moved as it is.
    }
  }

  /** Where the ledger is going or has gone, if a move has begun. */
  static Optional<String> destinationOf(Ledger ledger) {
    RecordFolder<Epoch> epochs = records(ledger, Ledger.EPOCHS, Epoch.class);
    return destinationAt(epochs, epochs.last().orElse(0));
  }

  void fenceEpochs() {
    fence(records(ledger, Ledger.EPOCHS, Epoch.class));
  }

  /** Fences the period, and fails a commit that is under way in it. */
  void fence(Period period, Instant now) {
    String folder = Ledger.PERIODS + period + "/";
    RecordFolder<BuildVerdict> verdicts = records(ledger, folder + "commits/", BuildVerdict.class);
    int last = fence(verdicts) - 1;
    RecordFolder<CommitResult> outcomes = records(ledger, folder + "outcomes/", CommitResult.class);
    try {
      if (verdicts.get(last).filter(Commit.class::isInstance).isPresent()
          && !outcomes.exists(last)) {
        fail(records(ledger, folder + "markers/", SuccessUpload.class), outcomes, last, now);
      }
    } catch (LedgerException.Damaged e) {
      // No watcher commits a damaged period. It will be Held in the new ledger as in this one.
    }
  }

  /**
   * Two watchers with a ledger each could both make this commit's snapshot. So it gets its outcome
   * in the ledger that the old watcher reads, and a full build follows in the new one.
   */
  private void fail(
      RecordFolder<SuccessUpload> markers,
      RecordFolder<CommitResult> outcomes,
      int commit,
      Instant now) {
    Upload success = markers.put(commit, SuccessUpload.NONE).upload();
    if (success != null) {
      ledger.store().abort(success);
    }
    outcomes.put(commit, new CommitResult(false, now));
  }

  /** Puts a fence after the last record, unless that is one. Gives the fence's number. */
  private int fence(RecordFolder<?> records) {
    Store store = ledger.store();
    byte[] fence = StoredJson.bytes(new Fence(UNREADABLE_VERSION, destination.toString()));
    int number = records.last().orElse(0);
    while (destinationAt(records, number).isEmpty()) {
      store.putIfAbsent(records.key(++number), fence);
    }
    return number;
  }

  private static Optional<String> destinationAt(RecordFolder<?> records, int number) {
    return records.store().get(records.key(number)).flatMap(MoveFences::destinationIn);
  }

  private static <T> RecordFolder<T> records(Ledger ledger, String folder, Class<T> type) {
    return new RecordFolder<>(ledger.store(), folder, type, ledger.parallel());
  }
}
