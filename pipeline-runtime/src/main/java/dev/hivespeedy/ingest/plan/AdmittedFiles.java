package dev.hivespeedy.ingest.plan;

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
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The raw files admitted to a build whose log is not closed. Only those that the log has not
 * answered are kept here, so the planner's state stays small however many files a period has.
 */
public final class AdmittedFiles {
  /** Bounds the readers' queues, and with them the size of a checkpoint. */
  public static final int MAX_IN_FLIGHT = 10_000;

  /** In Flink's state. {@code syncMarker} tells this build from another ledger's of its number. */
  public record Saved(
      BuildId build,
      UUID syncMarker,
      List<StoredFile> inFlight,
      int answersSeen,
      FileSetDigest manifest,
      long admittedBytes,
      long filesFound,
      Instant lastNewFile,
      @Nullable Oldest oldest,
      @Nullable Seal seal) {}

  /** The oldest period whose folder has given the build a file, and when it first did. */
  record Oldest(Period source, Instant admittedAt) {}

  private final BuildId build;
  private final UUID syncMarker;
  private final Map<String, StoredFile> inFlight = new HashMap<>();
  private int answersSeen;
  private FileSetDigest manifest = FileSetDigest.EMPTY;
  private long admittedBytes;
  private long filesFound;
  private Instant lastNewFile = Instant.EPOCH;
  private @Nullable Oldest oldest;
  private @Nullable Seal seal;

  AdmittedFiles(BuildId build, UUID syncMarker) {
    this.build = build;
    this.syncMarker = syncMarker;
  }

  AdmittedFiles(Saved saved) {
    this(saved.build(), saved.syncMarker());
    saved.inFlight().forEach(file -> inFlight.put(file.key(), file));
    answersSeen = saved.answersSeen();
    manifest = saved.manifest();
    admittedBytes = saved.admittedBytes();
    filesFound = saved.filesFound();
    lastNewFile = saved.lastNewFile();
    oldest = saved.oldest();
    seal = saved.seal();
  }

  Saved save() {
    return new Saved(
        build,
        syncMarker,
        List.copyOf(inFlight.values()),
        answersSeen,
        manifest,
        admittedBytes,
        filesFound,
        lastNewFile,
        oldest,
        seal);
  }

  BuildId build() {
    return build;
  }

  /** It is this build, and its log is open and has lost nothing. */
  boolean feeds(LiveBuild live) {
    return live.id().equals(build)
        && live.build().syncMarker().equals(syncMarker)
        && !live.log().isClosed()
        && live.log().answers().size() >= answersSeen;
  }

  void follow(IngestLog log) {
    List<Answer> answers = log.answers();
    while (answersSeen < answers.size()) {
      inFlight.remove(answers.get(answersSeen++).key());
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

  void admit(StoredFile file, Period source, Instant now) {
    if (oldest == null || source.compareTo(oldest.source()) < 0) {
      oldest = new Oldest(source, now);
    }
    if (source.equals(build.period())) {
      lastNewFile = now;
    }
    inFlight.put(file.key(), file);
    manifest = manifest.plus(file.key());
    admittedBytes += file.size();
  }

  /** Empty unless more files are known than the last time. Those that wait for room count too. */
  Optional<PlannerMessage.Found> found(int waitingFiles, LongSupplier waitingBytes) {
    long files = manifest.files() + waitingFiles;
    if (files <= filesFound) {
      return Optional.empty();
    }
    filesFound = files;
    var entry = new LogEntry.Found(files, admittedBytes + waitingBytes.getAsLong());
    return Optional.of(new PlannerMessage.Found(build, entry));
  }

  @Nullable StoredFile inFlight(String key) {
    return inFlight.get(key);
  }

  Set<String> keysInFlight() {
    return Set.copyOf(inFlight.keySet());
  }

  void seal(Instant asOf, Instant now) {
    seal = new Seal(manifest, asOf, now);
  }

  Optional<PlannerMessage.Seal> sealOrder() {
    return Optional.ofNullable(seal).map(entry -> new PlannerMessage.Seal(build, entry));
  }
}
