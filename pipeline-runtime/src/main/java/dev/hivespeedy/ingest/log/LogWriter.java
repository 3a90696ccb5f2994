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

/**
 * Step 4, Log: keeps a {@link BuildLogWriter} for each build whose log is open, and passes each its
 * messages.
 */
public final class LogWriter {
  private final PipelineStores stores;
  private final Map<BuildId, BuildLogWriter> writers = new LinkedHashMap<>();

  /** Builds that have ended. Messages about them may still be on their way, and are ignored. */
  private final Set<BuildId> forgotten = new HashSet<>();

  private @Nullable Epoch epoch;

  /**
   * Restores the writers, and appends their pending records at once. Only a completed checkpoint is
   * ever restored, but the job may have failed before it appended them.
   */
  public LogWriter(PipelineStores stores, List<BuildLogWriter.Saved> restored) {
    this.stores = stores;
    restored.forEach(saved -> writers.put(saved.build(), new BuildLogWriter(saved, stores)));
    completed(Long.MAX_VALUE);
  }

  public void add(LogMessage message) {
    if (!forgotten.contains(message.build())) {
      writer(message.build()).add(message);
    }
    if (message instanceof LogMessage.BuildInvalidated) {
      reportInvalidBuilds();
    }
  }

  public void obey(PlannerMessage.Order order) {
    if (order instanceof PlannerMessage.Started started) {
      epoch = started.epoch();
      reportInvalidBuilds();
    } else if (order instanceof PlannerMessage.Found found) {
      writer(found.build()).found(found.entry());
    } else if (order instanceof PlannerMessage.Seal seal) {
      writer(seal.build()).seal(seal.entry());
    } else if (order instanceof PlannerMessage.Forget done) {
      forgotten.add(done.build());
      writers.remove(done.build());
    }
  }

  /** Tells whether any build {@linkplain BuildLogWriter#wantsCheckpoint wants a checkpoint} now. */
  boolean wantsCheckpoint() {
    return writers.values().stream().anyMatch(BuildLogWriter::wantsCheckpoint);
  }

  public List<BuildLogWriter.Saved> snapshot(long checkpoint, Instant now) {
    return writers.values().stream().map(writer -> writer.snapshot(checkpoint, now)).toList();
  }

  /** Appends the records that this checkpoint, which has completed, has made final. */
  public void completed(long checkpoint) {
    stores.parallel().forEach(writers.values(), writer -> writer.append(checkpoint));
    reportInvalidBuilds();
  }

  private void reportInvalidBuilds() {
    Epoch started = epoch;
    if (started != null) {
      writers.values().forEach(writer -> writer.reportInvalid(started));
    }
  }

  private BuildLogWriter writer(BuildId build) {
    return writers.computeIfAbsent(build, unused -> new BuildLogWriter(build, stores));
  }
}
