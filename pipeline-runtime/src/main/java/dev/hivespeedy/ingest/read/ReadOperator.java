package dev.hivespeedy.ingest.read;

import dev.hivespeedy.flink.MessageType;
import dev.hivespeedy.flink.RequestMetrics;
import dev.hivespeedy.flink.SettledResource;
import dev.hivespeedy.flink.TaskManagerMemory;
import dev.hivespeedy.flink.VersionedListState;
import dev.hivespeedy.ingest.message.Block;
import dev.hivespeedy.ingest.message.LogMessage;
import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.message.PlannerMessage.Assignment;
import dev.hivespeedy.ingest.message.PlannerMessage.Order;
import dev.hivespeedy.ingest.message.ReadTask;
import dev.hivespeedy.ledger.model.LogEntry;
import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.table.Table;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.OutputTag;

/**
 * Runs a {@link ReadWorker} in Flink.
 *
 * <p>Flink takes no checkpoint while an operator handles a message. So a message only queues its
 * files, and a timer reads them for 100 ms at a time. A checkpoint can then fall in the middle of a
 * large file.
 */
public final class ReadOperator extends AbstractStreamOperator<Block>
    implements TwoInputStreamOperator<Assignment, Order, Block> {
  /** The side output that goes straight to the Log step. */
  public static final OutputTag<LogMessage> LOG_MESSAGES =
      new OutputTag<>("receipts", new MessageType<>(LogMessage.class));

  private static final long serialVersionUID = 1L;
  private static final long SLICE_MILLIS = 100;

  private final SettledResource resource;
  private transient VersionedListState<ReadTask> state;
  private transient ReadWorker reader;
  private transient ReadProgress progress;
  private transient boolean sliceScheduled;

  public ReadOperator(SettledResource resource) {
    this.resource = resource;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    state = new VersionedListState<>(context, "work", ReadTask.class, ReadTask.VERSION);
    progress = new ReadProgress(context, getRuntimeContext());
  }

  @Override
  public void open() throws Exception {
    Table table = resource.table();
    MemoryBudget budget = TaskManagerMemory.budget(getRuntimeContext(), table);
    PipelineStores storage = PipelineStores.of(table, RequestMetrics.in(getMetricGroup()));
    reader =
        new ReadWorker(
            storage, table, budget, table.flink().ingestParallelism(), this::emit, this::sendToLog);
    reader.add(state.restored());
    scheduleSlice();
  }

  @Override
  public void processElement1(StreamRecord<Assignment> element) {
    reader.add(element.getValue().items());
    scheduleSlice();
  }

  @Override
  public void processElement2(StreamRecord<Order> element) {
    if (element.getValue() instanceof PlannerMessage.Forget order) {
      reader.forget(order.build());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer does.
  private void scheduleSlice() {
    if (!sliceScheduled && reader.hasWork()) {
      sliceScheduled = true;
      ProcessingTimeService timers = getProcessingTimeService();
      timers.registerTimer(timers.getCurrentProcessingTime(), unused -> readSlice());
    }
  }

  private void readSlice() {
    ProcessingTimeService timers = getProcessingTimeService();
    long end = timers.getCurrentProcessingTime() + SLICE_MILLIS;
    while (reader.hasWork() && timers.getCurrentProcessingTime() < end) {
      reader.step();
    }
    progress.addRecords(reader.takeRecordCount());
    sliceScheduled = false;
    scheduleSlice();
  }

  private void emit(Block block) {
    output.collect(new StreamRecord<>(block));
  }

  private void sendToLog(LogMessage message) {
    if (message instanceof LogMessage.Entry logged && logged.entry() instanceof LogEntry.Receipt) {
      progress.addFile();
    }
    output.collect(LOG_MESSAGES, new StreamRecord<>(message));
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    reader.flush();
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    state.save(reader.save());
    progress.save();
  }

  @Override
  public void close() throws Exception {
    if (reader != null) {
      reader.close();
    }
    super.close();
  }
}
