package dev.hivespeedy.ingest;

import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.IngestLog;
import dev.hivespeedy.ledger.LogEntry.Answer;
import dev.hivespeedy.ledger.LogEntry.Seal;
import dev.hivespeedy.ledger.Manifest;
import dev.hivespeedy.store.StoredFile;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The raw files admitted to a build whose log is not closed. Only those that the log has not
 * answered are kept here, so the planner's state stays small however many files a period has.
 */
final class Intake {
  /** Bounds the readers' queues, and with them the size of a checkpoint. */
  private static final int MAX_IN_FLIGHT = 10_000;

  /** In Flink's state. */
  record Saved(
      BuildId build,
      List<StoredFile> inFlight,
      int answersSeen,
      Manifest manifest,
      @Nullable Seal seal) {}

  private final BuildId build;
  private final Map<String, StoredFile> inFlight = new HashMap<>();
  private int answersSeen;
  private Manifest manifest = Manifest.EMPTY;
  private @Nullable Seal seal;

  Intake(BuildId build) {
    this.build = build;
  }

  Intake(Saved saved) {
    this(saved.build());
    saved.inFlight().forEach(file -> inFlight.put(file.key(), file));
    answersSeen = saved.answersSeen();
    manifest = saved.manifest();
    seal = saved.seal();
  }

  Saved save() {
    return new Saved(build, List.copyOf(inFlight.values()), answersSeen, manifest, seal);
  }

  BuildId build() {
    return build;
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

  void admit(StoredFile file) {
    inFlight.put(file.key(), file);
    manifest = manifest.plus(file.key());
  }

  @Nullable StoredFile inFlight(String key) {
    return inFlight.get(key);
  }

  Set<String> keysInFlight() {
    return Set.copyOf(inFlight.keySet());
  }

  void seal(Instant now) {
    seal = new Seal(manifest, now);
  }

  Optional<Directive.Seal> sealOrder() {
    return Optional.ofNullable(seal).map(entry -> new Directive.Seal(build, entry));
  }
}
