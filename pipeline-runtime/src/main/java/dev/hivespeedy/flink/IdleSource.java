package dev.hivespeedy.flink;

import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.connector.source.Boundedness;
import org.apache.flink.api.connector.source.ReaderOutput;
import org.apache.flink.api.connector.source.SourceReader;
import org.apache.flink.api.connector.source.SourceReaderContext;
import org.apache.flink.api.connector.source.lib.NumberSequenceSource;
import org.apache.flink.core.io.InputStatus;

/**
 * A source that emits no records. Flink starts every checkpoint at a source, and keeps a job
 * running for as long as its sources run, so a {@link PollingOperator} needs one as its input.
 *
 * <p>The superclass only supplies the split enumerator and the serializers that every source must
 * have. The reader never asks for a split.
 */
final class IdleSource extends NumberSequenceSource {
  private static final long serialVersionUID = 1L;

  /** Flink gives each task its own copy of this object, so the copies find each other by id. */
  private static final Map<UUID, CompletableFuture<Void>> END_SIGNALS = new ConcurrentHashMap<>();

  private final UUID id = UUID.randomUUID();

  IdleSource() {
    super(0, 0);
  }

  /**
   * Ends the source, and with it the job. This works only in the process that runs the source,
   * which is enough: only the jobs of {@code speedy run --once} ever end.
   */
  void end() {
    endSignal().complete(null);
  }

  private CompletableFuture<Void> endSignal() {
    return END_SIGNALS.computeIfAbsent(id, unused -> new CompletableFuture<>());
  }

  @Override
  public Boundedness getBoundedness() {
    return Boundedness.CONTINUOUS_UNBOUNDED;
  }

  @Override
  public SourceReader<Long, NumberSequenceSplit> createReader(SourceReaderContext context) {
    CompletableFuture<Void> ended = endSignal();
    return new SourceReader<>() {
      @Override
      public InputStatus pollNext(ReaderOutput<Long> output) {
        return ended.isDone() ? InputStatus.END_OF_INPUT : InputStatus.NOTHING_AVAILABLE;
      }

      @Override
      public CompletableFuture<Void> isAvailable() {
        return ended;
      }

      @Override
      public List<NumberSequenceSplit> snapshotState(long checkpoint) {
        return List.of();
      }

      @Override
      public void start() {}

      @Override
      public void addSplits(List<NumberSequenceSplit> splits) {}

      @Override
      public void notifyNoMoreSplits() {}

      @Override
      public void close() {
        END_SIGNALS.remove(id);
      }
    };
  }
}
