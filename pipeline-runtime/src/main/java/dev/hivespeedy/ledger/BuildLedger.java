package dev.hivespeedy.ledger;

import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.IngestLog;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogRecord;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.ledger.model.WorkLog;
import dev.hivespeedy.ledger.model.WorkRecord;
import dev.hivespeedy.store.Parallel;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.StoredFile;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One build's folder: its start, the ingest job's log and the work log. The folder is deleted only
 * after the build's verdict, so whatever a straggler writes into it then can never be committed.
 */
public final class BuildLedger {
  private final Store store;
  private final String folder;
  private final RecordFolder<Build> start;
  private final RecordFolder<LogRecord> log;
  private final RecordFolder<WorkRecord> work;
  private @Nullable LiveBuild state;
  private int logRead;
  private int workRead;
  private int workAppended;
  private RecordListing inventory = RecordListing.EMPTY;
  private @Nullable String damage;

  BuildLedger(Store store, String folder, Parallel parallel) {
    this.store = store;
    this.folder = folder;
    this.start = new RecordFolder<>(store, folder + "start/", Build.class, parallel);
    this.log = new RecordFolder<>(store, folder + "log/", LogRecord.class, parallel);
    this.work = new RecordFolder<>(store, folder + "work/", WorkRecord.class, parallel);
  }

  /** Reads what is new. Empty if the build has not begun, or is damaged. */
  public Optional<LiveBuild> read() {
    try {
      if (damage == null) {
        readNews();
      }
    } catch (LedgerException.Damaged e) {
      damage = e.getMessage();
    }
    return state();
  }

  /** Reads the build's settings alone. Empty if it has not begun, is cleaned up or is damaged. */
  public Optional<Build> readStart() {
    try {
      return start.get(1);
    } catch (LedgerException.Damaged e) {
      return Optional.empty();
    }
  }

  private void readNews() {
    if (state == null) {
      state =
          start
              .get(1)
              .map(build -> new LiveBuild(build, new IngestLog(), new WorkLog()))
              .orElse(null);
    }
    if (state != null) {
      for (LogRecord record : log.from(logRead + 1)) {
        state.log().add(record);
        logRead++;
      }
      for (WorkRecord record : work.from(workRead + 1)) {
        record.entries().forEach(state.work()::add);
        workRead++;
      }
    }
  }

  /** Reads what is new, and looks for records that have been deleted. */
  void check() {
    RecordListing found = RecordListing.take(store, folder);
    boolean unchanged =
        found.keeps(inventory)
            && (state == null || found.has(start, 1))
            && found.hasAllUpTo(log, logRead)
            && found.hasAllUpTo(work, workRead);
    if (!unchanged || damage != null) {
      state = null;
      damage = null;
      logRead = 0;
      workRead = 0;
      workAppended = 0;
    }
    inventory = found;
    read();
    if (damage == null && (found.hasAnyAfter(log, logRead) || found.hasAnyAfter(work, workRead))) {
      damage = "records in " + store.location().describe(folder) + " were deleted";
    }
  }

  /** False if another timeline's record has that number. Repeating a call is safe. */
  public boolean log(int number, LogRecord record) {
    return log.put(number, record).equals(record);
  }

  public void append(List<WorkEntry> entries) {
    int known = Math.max(workRead, workAppended);
    workAppended = work.append((known == 0 ? work.count() : known) + 1, new WorkRecord(entries));
  }

  public void deleteLogs() {
    store.delete(
        store.list(folder).map(StoredFile::key).filter(key -> !key.equals(start.key(1))).toList());
  }

  /** Takes the build out of {@link Ledger#builds}, once its logs are gone. */
  public void deleteStart() {
    store.delete(List.of(start.key(1)));
  }

  /** False if another timeline began a build with this number, or its logs are still here. */
  boolean begin(Build build) {
    check();
    return damage == null && start.put(1, build).equals(build);
  }

  Optional<LiveBuild> state() {
    return Optional.ofNullable(damage == null ? state : null);
  }

  Optional<String> damage() {
    return Optional.ofNullable(damage);
  }

  int recordsRead() {
    return state().isEmpty() ? 0 : 1 + logRead + workRead;
  }
}
