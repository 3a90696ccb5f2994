package dev.hivespeedy.ingest.log;

import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.plan.AdmittedFiles;
import dev.hivespeedy.ledger.BuildLedger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.Epoch;
import dev.hivespeedy.ledger.model.LogEntry;
import dev.hivespeedy.ledger.model.LogRecord;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.Part;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.store.Upload;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** One build's log, from the side that writes it. */
public final class BuildLogWriter {
  /** A rolled upload, to be completed before the record that names it is appended. */
  record Completion(Upload upload, List<Part> parts) {}

  /** A record whose number and bytes a snapshot has fixed, so that a restore appends the same. */
  record Fixed(long checkpoint, int number, LogRecord record, List<Completion> completions) {}

  /** In Flink's state. {@code admitted} is null until the seal. */
  public record Saved(
      BuildId build,
      int records,
      List<Fixed> fixed,
      long answers,
      @Nullable Long admitted,
      @Nullable String doubt) {}

  private final BuildId build;
  private final PipelineStores storage;
  private final List<LogEntry> entries = new ArrayList<>();
  private final List<Completion> completions = new ArrayList<>();
  private final Queue<Fixed> fixed = new ArrayDeque<>();
  private LogEntry.@Nullable Found found;
  private int records;
  private long answers;
  private @Nullable Long admitted;
  private @Nullable String doubt;
  private boolean reported;

  BuildLogWriter(BuildId build, PipelineStores storage) {
    this.build = build;
    this.storage = storage;
  }

  BuildLogWriter(Saved saved, PipelineStores storage) {
    this(saved.build(), storage);
    records = saved.records();
    fixed.addAll(saved.fixed());
    answers = saved.answers();
    admitted = saved.admitted();
    doubt = saved.doubt();
  }

  void add(LogMessage signal) {
    if (signal instanceof LogMessage.Entry logged) {
      entries.add(logged.entry());
      answers += logged.entry() instanceof LogEntry.Answer ? 1 : 0;
    } else if (signal instanceof LogMessage.Rolled rolled) {
      entries.add(rolled.file());
      completions.add(new Completion(rolled.upload(), rolled.parts()));
    } else if (signal instanceof LogMessage.Doubt raised && doubt == null) {
      doubt = raised.reason();
    }
  }

  /** Of those between two checkpoints, the last says it all. */
  void found(LogEntry.Found entry) {
    found = entry;
  }

  void seal(LogEntry.Seal seal) {
    if (admitted == null) {
      admitted = seal.manifest().files();
      entries.add(seal);
    }
  }

  /**
   * Every admitted file has been read, so the next checkpoint will close the log; or the planner,
   * which admits more files only as the log answers, is running out of room.
   */
  boolean wantsCheckpoint() {
    boolean closing = admitted != null && admitted == answers && !entries.isEmpty();
    return closing || entries.size() >= AdmittedFiles.MAX_IN_FLIGHT / 2;
  }

  Saved snapshot(long checkpoint, Instant now) {
    if (found != null) {
      entries.add(found);
      found = null;
    }
    if (!entries.isEmpty() && doubt == null) {
      var record = new LogRecord(storage.nonce(), now, List.copyOf(entries));
      fixed.add(new Fixed(checkpoint, ++records, record, List.copyOf(completions)));
    }
    entries.clear();
    completions.clear();
    return new Saved(build, records, List.copyOf(fixed), answers, admitted, doubt);
  }

  /** Appends the records of all checkpoints up to one that has completed. Safe to repeat. */
  void append(long checkpoint) {
    while (doubt == null && !fixed.isEmpty() && fixed.element().checkpoint() <= checkpoint) {
      Fixed next = fixed.remove();
      if (storage.parallel().map(next.completions(), this::complete).contains(false)) {
        doubt = "the upload of a staged file has expired or was overwritten";
      } else if (!storage.ledger().build(build).log(next.number(), next.record())) {
        doubt = "the Flink state is behind the ledger";
      }
    }
  }

  private boolean complete(Completion completion) {
    Store staging = storage.staging();
    staging.complete(completion.upload(), completion.parts());
    return staging.head(completion.upload().key()).isPresent();
  }

  /** Has the build dropped if it is in doubt. An older epoch's doubts are its own business. */
  void reportDoubt(Epoch epoch) {
    if (doubt == null || reported || !storage.ledger().epochs().isNewest(epoch)) {
      return;
    }
    BuildLedger ledger = storage.ledger().build(build);
    // A log that the other timeline has closed needs nothing from this one.
    if (ledger.read().filter(live -> !live.log().isClosed()).isPresent()) {
      ledger.append(List.of(new WorkEntry.Doubt(doubt)));
    }
    reported = true;
  }
}
