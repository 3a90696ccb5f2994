package dev.hivespeedy.ingest;

import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.Epoch;
import dev.hivespeedy.ledger.Storage;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Step 4, Record: puts into the ledger what a completed checkpoint has made final. */
final class Recorder {
  private final Storage storage;
  private final Map<BuildId, Recording> recordings = new LinkedHashMap<>();
  private final Set<BuildId> forgotten = new HashSet<>();
  private @Nullable Epoch epoch;

  /** The restored checkpoint did complete, so whatever it fixed is appended now. */
  Recorder(Storage storage, List<Recording.Saved> restored) {
    this.storage = storage;
    restored.forEach(saved -> recordings.put(saved.build(), new Recording(saved, storage)));
    completed(Long.MAX_VALUE);
  }

  void add(Signal signal) {
    if (!forgotten.contains(signal.build())) {
      recording(signal.build()).add(signal);
    }
    if (signal instanceof Signal.Doubt) {
      reportDoubts();
    }
  }

  void obey(Directive.Order order) {
    if (order instanceof Directive.Started started) {
      epoch = started.epoch();
      reportDoubts();
    } else if (order instanceof Directive.Found found) {
      recording(found.build()).found(found.entry());
    } else if (order instanceof Directive.Seal seal) {
      recording(seal.build()).seal(seal.entry());
    } else if (order instanceof Directive.Forget done) {
      forgotten.add(done.build());
      recordings.remove(done.build());
    }
  }

  /** A build is waiting for nothing but the next checkpoint. */
  boolean wantsCheckpoint() {
    return recordings.values().stream().anyMatch(Recording::wantsCheckpoint);
  }

  List<Recording.Saved> snapshot(long checkpoint, Instant now) {
    return recordings.values().stream()
        .map(recording -> recording.snapshot(checkpoint, now))
        .toList();
  }

  void completed(long checkpoint) {
    storage.parallel().forEach(recordings.values(), recording -> recording.append(checkpoint));
    reportDoubts();
  }

  private void reportDoubts() {
    Epoch ours = epoch;
    if (ours != null) {
      recordings.values().forEach(recording -> recording.reportDoubt(ours));
    }
  }

  private Recording recording(BuildId build) {
    return recordings.computeIfAbsent(build, unused -> new Recording(build, storage));
  }
}
