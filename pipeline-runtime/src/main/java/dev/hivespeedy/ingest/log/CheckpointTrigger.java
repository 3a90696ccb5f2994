package dev.hivespeedy.ingest.log;

import java.util.concurrent.CompletableFuture;
import org.apache.flink.runtime.checkpoint.CheckpointCoordinator;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEvent;
import org.jspecify.annotations.Nullable;

/**
 * Starts a checkpoint when the {@link LogOperator} asks for one, so that a sealed build need not
 * wait for the end of the checkpoint interval. It runs in the JobManager and has no state.
 *
 * <p>Flink has no public API by which an operator can start a checkpoint, so this class uses an
 * internal one, which Flink 1.20 and 2 both have. Only the delay of a commit depends on it: without
 * it, the next periodic checkpoint closes the build's log.
 */
record CheckpointTrigger(OperatorCoordinator.Context context) implements OperatorCoordinator {

  record Request() implements OperatorEvent {}

  record Factory(OperatorID id) implements OperatorCoordinator.Provider {
    @Override
    public OperatorID getOperatorId() {
      return id;
    }

    @Override
    public OperatorCoordinator create(OperatorCoordinator.Context context) {
      return new CheckpointTrigger(context);
    }
  }

  @Override
  @SuppressWarnings("FutureReturnValueIgnored") // If it fails, a periodic checkpoint follows.
  public void handleEventFromOperator(int subtask, int attempt, OperatorEvent event) {
    CheckpointCoordinator checkpoints = context.getCheckpointCoordinator();
    if (checkpoints != null) {
      checkpoints.triggerCheckpoint(/* isPeriodic= */ false);
    }
  }

  @Override
  public void checkpointCoordinator(long checkpoint, CompletableFuture<byte[]> state) {
    state.complete(new byte[0]);
  }

  @Override
  public void start() {}

  @Override
  public void close() {}

  @Override
  public void notifyCheckpointComplete(long checkpoint) {}

  @Override
  public void resetToCheckpoint(long checkpoint, byte @Nullable [] state) {}

  @Override
  public void subtaskReset(int subtask, long checkpoint) {}

  @Override
  public void executionAttemptFailed(int subtask, int attempt, @Nullable Throwable reason) {}

  @Override
  public void executionAttemptReady(int subtask, int attempt, SubtaskGateway gateway) {}
}
