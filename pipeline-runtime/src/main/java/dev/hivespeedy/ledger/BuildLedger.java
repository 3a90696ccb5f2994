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
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One build's folder: its start record, the ingest job's log and the work log. The folder is
 * deleted only after the build's verdict, so nothing that a stalled process writes into it later
 * can be committed.
 */
public final class BuildLedger {
  private static final int TO_THE_END = Integer.MAX_VALUE;

  private final Store store;
  private final String folder;
  private final RecordFolder<Build> start;
  private final RecordFolder<LogRecord> log;
  private final RecordFolder<WorkRecord> work;
  private @Nullable LiveBuild state;
  private int logRead;
  private int workRead;
  private int workAppended;
  private RecordListing lastListing = RecordListing.EMPTY;
  private @Nullable String damage;

  BuildLedger(Store store, String folder, Parallel parallel) {
    this.store = store;
    this.folder = folder;
    this.start = new RecordFolder<>(store, folder + "start/", Build.class, parallel);
    this.log = new RecordFolder<>(store, folder + "log/", LogRecord.class, parallel);
    this.work = new RecordFolder<>(store, folder + "work/", WorkRecord.class, parallel);
  }

  /** Reads all new records. Returns nothing if the build has not begun or is damaged. */
  public Optional<LiveBuild> read() {
    read(TO_THE_END, TO_THE_END);
    return state();
  }

  /** Reads the new log records. It saves the last request if the first one closes the log. */
  void readLog() {
    int before = logRead;
    read(logRead + 1, 0);
    if (logRead > before && state().filter(live -> !live.log().isClosed()).isPresent()) {
      read(TO_THE_END, 0);
    }
  }

  /** Reads the new work records. It saves the last request if the first one is the last. */
  void readWork() {
    int before = workRead;
    read(0, workRead + 1);
    if (workRead > before && state().filter(live -> !live.isAtRest()).isPresent()) {
      read(0, TO_THE_END);
    }
  }

  /** Reads the build's settings alone. Empty if it has not begun, is cleaned up or is damaged. */
  public Optional<Build> readStart() {
    try {
      return start.get(1);
    } catch (LedgerException.Damaged e) {
      return Optional.empty();
    }
  }

  /** Reads the start if need be, and then each log up to the given record. */
  private void read(int lastLog, int lastWork) {
    if (damage != null) {
      return;
    }
    try {
      if (state == null) {
        state = start.get(1).map(BuildLedger::justBegun).orElse(null);
      }
      if (state != null) {
        for (LogRecord record : log.range(logRead + 1, lastLog)) {
          state.log().add(record);
          logRead++;
        }
        for (WorkRecord record : work.range(workRead + 1, lastWork)) {
          state.work().add(record);
          workRead++;
        }
      }
    } catch (LedgerException.Damaged e) {
      damage = e.getMessage();
    }
  }

  private static LiveBuild justBegun(Build build) {
    return new LiveBuild(build, new IngestLog(), new WorkLog());
  }

  /** Lists the folder, reads the new records in it and notices deleted ones. */
  void check() {
    check(RecordListing.take(store, folder));
  }

  private void check(RecordListing found) {
    boolean nothingDeleted =
        found.keeps(lastListing)
            && (state == null || found.has(start, 1))
            && found.hasAllUpTo(log, logRead)
            && found.hasAllUpTo(work, workRead);
    if (!nothingDeleted || damage != null) {
      state = null;
      damage = null;
      logRead = 0;
      workRead = 0;
      workAppended = 0;
    }
    lastListing = found;
    if (!found.etags().isEmpty()) {
      read(found.last(log), found.last(work));
    }
    if (damage == null && (found.last(log) > logRead || found.last(work) > workRead)) {
      damage = "records in " + store.location().describe(folder) + " were deleted";
    }
  }

  /**
   * Puts a log record. Returns false if another ingest job, or this one before a restore, has put a
   * different record under that number. Repeating a call is safe.
   */
  public boolean putLogRecord(int number, LogRecord record) {
    return log.put(number, record).equals(record);
  }

  public void appendWork(List<WorkEntry> entries) {
    appendWork(new WorkRecord(entries, List.of()));
  }

  public void appendWork(WorkRecord record) {
    int known = Math.max(workRead, workAppended);
    workAppended = work.append((known == 0 ? work.count() : known) + 1, record);
  }

  /**
   * Deletes both logs of a decided build.
   *
   * @param beforeDeleting gets what the logs hold, if there are any, to abort the uploads in them
   */
  public void deleteLogs(Consumer<LiveBuild> beforeDeleting) {
    RecordListing found = RecordListing.take(store, folder);
    List<String> logs =
        found.etags().keySet().stream().filter(key -> !key.equals(start.key(1))).sorted().toList();
    if (!logs.isEmpty()) {
      check(found);
      Optional.ofNullable(state).ifPresent(beforeDeleting);
      store.delete(logs);
    }
  }

  /** Takes the build out of the index. Its logs must have been deleted first. */
  public void deleteStart() {
    store.delete(List.of(start.key(1)));
  }

  /**
   * Begins the build. Returns false if another has this number, or the logs of one are still here.
   */
  boolean begin(Build build) {
    check();
    boolean ours = damage == null && start.put(1, build).equals(build);
    if (ours && state == null) {
      state = justBegun(build);
    }
    return ours;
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
