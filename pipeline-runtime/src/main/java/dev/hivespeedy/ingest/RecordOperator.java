package dev.hivespeedy.ingest;

import dev.hivespeedy.ingest.Directive.Order;
import dev.hivespeedy.job.RequestMetrics;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.job.SavedList;
import dev.hivespeedy.ledger.Storage;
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

/** Runs the {@link Recorder}, and asks for a checkpoint when a commit waits for one. */
final class RecordOperator extends AbstractStreamOperator<Void>
    implements TwoInputStreamOperator<Signal, Order, Void> {
  private static final long serialVersionUID = 1L;

  private final Resource resource;
  private final transient OperatorEventGateway trigger;
  private transient SavedList<Recording.Saved> state;
  private transient Recorder recorder;
  private transient boolean asked;

  private RecordOperator(Resource resource, OperatorEventGateway trigger) {
    this.resource = resource;
    this.trigger = trigger;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    state = new SavedList<>(context, "recordings", Recording.Saved.class, 1);
  }

  @Override
  public void open() throws Exception {
    Storage storage = Storage.of(resource.table(), RequestMetrics.in(getMetricGroup()));
    // What a restored recorder appends does not wait for the planner's look at the ledger.
    storage.ledger().checkFormat();
    recorder = new Recorder(storage, state.restored());
  }

  @Override
  public void processElement1(StreamRecord<Signal> element) {
    recorder.add(element.getValue());
    askForCheckpoint();
  }

  @Override
  public void processElement2(StreamRecord<Order> element) {
    recorder.obey(element.getValue());
    askForCheckpoint();
  }

  private void askForCheckpoint() {
    if (!asked && recorder.wantsCheckpoint()) {
      asked = true;
      trigger.sendEventToCoordinator(new CheckpointTrigger.Request());
    }
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    state.save(recorder.snapshot(context.getCheckpointId(), Instant.now()));
    asked = false;
  }

  @Override
  public void notifyCheckpointComplete(long checkpointId) throws Exception {
    super.notifyCheckpointComplete(checkpointId);
    recorder.completed(checkpointId);
  }

  /** Pairs the operator with its {@link CheckpointTrigger}. */
  static final class Factory extends AbstractStreamOperatorFactory<Void>
      implements TwoInputStreamOperatorFactory<Signal, Order, Void>,
          CoordinatedOperatorFactory<Void> {
    private static final long serialVersionUID = 1L;

    private final Resource resource;

    Factory(Resource resource) {
      this.resource = resource;
    }

    @Override
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // Flink's signature.
    public <T extends StreamOperator<Void>> T createStreamOperator(
        StreamOperatorParameters<Void> parameters) {
      OperatorID id = parameters.getStreamConfig().getOperatorID();
      var operator =
          new RecordOperator(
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
    public Class<RecordOperator> getStreamOperatorClass(ClassLoader loader) {
      return RecordOperator.class;
    }
  }
}
