package dev.hivespeedy.ingest.log;

import dev.hivespeedy.flink.RequestMetrics;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.flink.VersionedListState;
import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.message.PlannerMessage.Order;
import dev.hivespeedy.pipeline.PipelineStores;
import java.time.Instant;
import org.apache.flink.runtime.jobgraph.OperatorID;
import org.apache.flink.runtime.operators.coordination.OperatorCoordinator;
import org.apache.flink.runtime.operators.coordination.OperatorEventGateway;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.AbstractStreamOperatorFactory;
import org.apache.flink.streaming.api.operators.CoordinatedOperatorFactory;
import org.apache.flink.streaming.api.operators.StreamOperator;
import org.apache.flink.streaming.api.operators.StreamOperatorParameters;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperatorFactory;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/**
 * Runs the {@link LogWriter} in Flink, and asks for a checkpoint when a build is waiting for one.
 */
public final class LogOperator extends AbstractStreamOperator<Void>
    implements TwoInputStreamOperator<LogMessage, Order, Void> {
  private static final long serialVersionUID = 1L;

  private final SettledResource resource;
  private final transient OperatorEventGateway trigger;
  private transient VersionedListState<BuildLogWriter.Saved> state;
  private transient LogWriter writer;
  private transient boolean checkpointRequested;

  private LogOperator(SettledResource resource, OperatorEventGateway trigger) {
    this.resource = resource;
    this.trigger = trigger;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    state = new VersionedListState<>(context, "recordings", BuildLogWriter.Saved.class, 1);
  }

  @Override
  public void open() throws Exception {
    PipelineStores stores =
        PipelineStores.of(resource.table(), RequestMetrics.in(getMetricGroup()));
    // The restored writer appends at once, before the planner has checked that this release can
    // write to the ledger.
    stores.ledger().checkFormat();
    writer = new LogWriter(stores, state.restored());
  }

  @Override
  public void processElement1(StreamRecord<LogMessage> element) {
    writer.add(element.getValue());
    askForCheckpoint();
  }

  @Override
  public void processElement2(StreamRecord<Order> element) {
    writer.obey(element.getValue());
    askForCheckpoint();
  }

  private void askForCheckpoint() {
    if (!checkpointRequested && writer.wantsCheckpoint()) {
      checkpointRequested = true;
      trigger.sendEventToCoordinator(new CheckpointTrigger.Request());
    }
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    state.save(writer.snapshot(context.getCheckpointId(), Instant.now()));
    checkpointRequested = false;
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    super.notifyCheckpointComplete(checkpointId);
    writer.completed(checkpointId);
  }

  /** Creates the operator on a TaskManager, and its {@link CheckpointTrigger} on the JobManager. */
  public static final class Factory extends AbstractStreamOperatorFactory<Void>
      implements TwoInputStreamOperatorFactory<LogMessage, Order, Void>,
          CoordinatedOperatorFactory<Void> {
    private static final long serialVersionUID = 1L;

    private final SettledResource resource;

    public Factory(SettledResource resource) {
      this.resource = resource;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Flink's signature.
    public <T extends StreamOperator<Void>> T createStreamOperator(
        StreamOperatorParameters<Void> parameters) {
      OperatorID id = parameters.getStreamConfig().getOperatorID();
      var operator =
          new LogOperator(
              resource, parameters.getOperatorEventDispatcher().getOperatorEventGateway(id));
      operator.setProcessingTimeService(parameters.getProcessingTimeService());
      operator.setup(
          parameters.getContainingTask(), parameters.getStreamConfig(), parameters.getOutput());
      return (T) operator;
    }

    @Override
    public OperatorCoordinator.Provider getCoordinatorProvider(String name, OperatorID id) {
      return new CheckpointTrigger.Factory(id);
    }

    @Override
    public Class<LogOperator> getStreamOperatorClass(ClassLoader loader) {
      return LogOperator.class;
    }
  }
}
