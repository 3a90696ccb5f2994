package dev.hivespeedy.ingest.plan;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.FileSetDigest;
import dev.hivespeedy.ledger.model.IngestLog;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry;
import dev.hivespeedy.ledger.model.LogEntry.Answer;
import dev.hivespeedy.ledger.model.LogEntry.Seal;
import dev.hivespeedy.store.StoredFile;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import java.time.Instant;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The raw files that the planner has admitted to a live build. This is the planner's only Flink
 * state. It names just the files in flight, which the build's log has not answered yet, so it stays
 * small however many files a period has.
 */
public final class AdmittedFiles {
  /** This limit bounds the readers' queues, and with them the size of a checkpoint. */
  public static final int MAX_IN_FLIGHT = 10_000;

  /**
   * The form in Flink's state. {@code uuid} tells the build from one of the same number in a ledger
   * that was deleted.
   */
  public record Saved(
      BuildId build,
      @JsonProperty("syncMarker") UUID uuid,
      List<StoredFile> inFlight,
      int answersSeen,
      @JsonProperty("manifest") FileSetDigest digest,
      long admittedBytes,
      long filesFound,
      Instant lastNewFile,
      @Nullable Oldest oldest,
      @Nullable Seal seal) {}

  /** The oldest period whose folder has given the build a file, and when it first did. */
  record Oldest(@JsonProperty("source") Period folder, Instant admittedAt) {}

  /** How far the flush at the period's end has come. After a restore it is simply repeated. */
  enum FlushState {
    NOT_PREPARED,
    AWAITING_READS,
    READY,
    DONE
  }

  private final BuildId build;
  private final UUID uuid;
  private final Map<String, StoredFile> inFlight = new HashMap<>();
  private int answersSeen;
  private FileSetDigest digest = FileSetDigest.EMPTY;
  private long admittedBytes;
  private long filesFound;
  private Instant lastNewFile = Instant.EPOCH;
  private @Nullable Oldest oldest;
  private @Nullable Seal seal;
  private @Nullable Set<String> readBeforeFlush;
  private boolean flushed;

  AdmittedFiles(BuildId build, UUID uuid) {
    this.build = build;
    this.uuid = uuid;
  }

  AdmittedFiles(Saved saved) {
    this(saved.build(), saved.uuid());
    saved.inFlight().forEach(file -> inFlight.put(file.key(), file));
    answersSeen = saved.answersSeen();
    digest = saved.digest();
    admittedBytes = saved.admittedBytes();
    filesFound = saved.filesFound();
    lastNewFile = saved.lastNewFile();
    oldest = saved.oldest();
    seal = saved.seal();
  }

  Saved save() {
    return new Saved(
        build,
        uuid,
        List.copyOf(inFlight.values()),
        answersSeen,
        digest,
        admittedBytes,
        filesFound,
        lastNewFile,
        oldest,
        seal);
  }

  BuildId build() {
    return build;
  }

  /**
   * Whether this state is that of the live build, whose log is still open and has lost no record.
   */
  boolean belongsTo(LiveBuild live) {
    return live.id().equals(build)
        && live.build().uuid().equals(uuid)
        && !live.log().isClosed()
        && live.log().answers().size() >= answersSeen;
  }

  /** Takes the files that the log has answered since the last call out of flight. */
  void removeAnswered(IngestLog log) {
    List<Answer> answers = log.answers();
    while (answersSeen < answers.size()) {
      String key = answers.get(answersSeen++).key();
      inFlight.remove(key);
      if (readBeforeFlush != null) {
        readBeforeFlush.remove(key);
      }
    }
  }

  /** How many more files may be admitted now. */
  int room() {
    return seal == null ? MAX_IN_FLIGHT - inFlight.size() : 0;
  }

  Instant lastNewFile() {
    return lastNewFile;
  }

  Optional<Oldest> oldest() {
    return Optional.ofNullable(oldest);
  }

  void admit(StoredFile file, Period folder, Instant now) {
    Period waitsWith = PeriodFeeds.waitsWith(folder, build.period());
    if (oldest == null || waitsWith.compareTo(oldest.folder()) < 0) {
      oldest = new Oldest(waitsWith, now);
    }
    if (folder.equals(build.period())) {
      lastNewFile = now;
    }
    inFlight.put(file.key(), file);
    digest = digest.plus(file.key());
    admittedBytes += file.size();
  }

  /**
   * An order to log the number of known files, admitted or waiting. It is empty if that has not
   * grown.
   */
  Optional<PlannerMessage.Found> found(int waitingFiles, LongSupplier waitingBytes) {
    long files = digest.files() + waitingFiles;
    if (files <= filesFound) {
      return Optional.empty();
    }
    filesFound = files;
    var entry = new LogEntry.Found(files, admittedBytes + waitingBytes.getAsLong());
    return Optional.of(new PlannerMessage.Found(build, entry));
  }

  /** The files that the log has not answered yet, by key. */
  Map<String, StoredFile> inFlight() {
    return Collections.unmodifiableMap(inFlight);
  }

  boolean isEmpty() {
    return digest.files() == 0;
  }

  FlushState flush() {
    if (readBeforeFlush == null) {
      return FlushState.NOT_PREPARED;
    }
    if (flushed) {
      return FlushState.DONE;
    }
    return readBeforeFlush.isEmpty() ? FlushState.READY : FlushState.AWAITING_READS;
  }

  void prepareFlush() {
    readBeforeFlush = new HashSet<>(inFlight.keySet());
  }

  /** Marks the flush as done, and gives the order for the writers. */
  PlannerMessage.Flush flushOrder() {
    flushed = true;
    return new PlannerMessage.Flush(build);
  }

  boolean isSealed() {
    return seal != null;
  }

  void seal(Instant asOf, Instant now) {
    seal = new Seal(digest, asOf, now);
  }

  Optional<PlannerMessage.Seal> sealOrder() {
    return Optional.ofNullable(seal).map(entry -> new PlannerMessage.Seal(build, entry));
  }
}
