package dev.hivespeedy.ingest.log;

import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.Epoch;
import dev.hivespeedy.pipeline.PipelineStores;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Step 4, Record: puts into the ledger what a completed checkpoint has made final. */
public final class LogWriter {
  private final PipelineStores storage;
  private final Map<BuildId, BuildLogWriter> recordings = new LinkedHashMap<>();
  private final Set<BuildId> forgotten = new HashSet<>();
  private @Nullable Epoch epoch;

  /** The restored checkpoint did complete, so whatever it fixed is appended now. */
  public LogWriter(PipelineStores storage, List<BuildLogWriter.Saved> restored) {
    this.storage = storage;
    restored.forEach(saved -> recordings.put(saved.build(), new BuildLogWriter(saved, storage)));
    completed(Long.MAX_VALUE);
  }

  public void add(LogMessage signal) {
    if (!forgotten.contains(signal.build())) {
      recording(signal.build()).add(signal);
    }
    if (signal instanceof LogMessage.Doubt) {
      reportDoubts();
    }
  }

  public void obey(PlannerMessage.Order order) {
    if (order instanceof PlannerMessage.Started started) {
      epoch = started.epoch();
      reportDoubts();
    } else if (order instanceof PlannerMessage.Found found) {
      recording(found.build()).found(found.entry());
    } else if (order instanceof PlannerMessage.Seal seal) {
      recording(seal.build()).seal(seal.entry());
    } else if (order instanceof PlannerMessage.Forget done) {
      forgotten.add(done.build());
      recordings.remove(done.build());
    }
  }

  /** A build is waiting for nothing but the next checkpoint. */
  boolean wantsCheckpoint() {
    return recordings.values().stream().anyMatch(BuildLogWriter::wantsCheckpoint);
  }

  public List<BuildLogWriter.Saved> snapshot(long checkpoint, Instant now) {
    return recordings.values().stream()
        .map(recording -> recording.snapshot(checkpoint, now))
        .toList();
  }

  public void completed(long checkpoint) {
    storage.parallel().forEach(recordings.values(), recording -> recording.append(checkpoint));
    reportDoubts();
  }

  private void reportDoubts() {
    Epoch ours = epoch;
    if (ours != null) {
      recordings.values().forEach(recording -> recording.reportDoubt(ours));
    }
  }

  private BuildLogWriter recording(BuildId build) {
    return recordings.computeIfAbsent(build, unused -> new BuildLogWriter(build, storage));
  }
}
