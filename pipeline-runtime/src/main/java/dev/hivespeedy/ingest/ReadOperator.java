package dev.hivespeedy.ingest;

import dev.hivespeedy.ingest.Directive.Assignment;
import dev.hivespeedy.ingest.Directive.Order;
import dev.hivespeedy.job.MessageType;
import dev.hivespeedy.job.RequestMetrics;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.job.SavedList;
import dev.hivespeedy.job.Tally;
import dev.hivespeedy.ledger.LogEntry;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.table.Table;
import java.util.function.LongConsumer;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;
import org.apache.flink.streaming.runtime.tasks.ProcessingTimeService;
import org.apache.flink.util.OutputTag;

/** Runs a {@link Reader} in slices on a timer, so that barriers get through inside a large file. */
final class ReadOperator extends AbstractStreamOperator<Block>
    implements TwoInputStreamOperator<Assignment, Order, Block> {
  static final OutputTag<Signal> SIGNALS =
      new OutputTag<>("receipts", new MessageType<>(Signal.class));

  private static final long serialVersionUID = 1L;
  private static final long SLICE_MILLIS = 100;

  private final Resource resource;
  private transient SavedList<WorkItem> state;
  private transient Reader reader;
  private transient LongConsumer files;
  private transient LongConsumer records;
  private transient boolean scheduled;

  ReadOperator(Resource resource) {
    this.resource = resource;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    state = new SavedList<>(context, "work", WorkItem.class, WorkItem.VERSION);
  }

  @Override
  public void open() throws Exception {
    Table table = resource.table();
    files = Tally.RAW_FILES_READ.counter(getRuntimeContext());
    records = Tally.RECORDS_READ.counter(getRuntimeContext());
    var blocks = new Blocks(table.flink().ingestParallelism(), this::emit);
    Storage storage = Storage.of(table, RequestMetrics.in(getMetricGroup()));
    reader = new Reader(storage, table, blocks, this::signal);
    reader.add(state.restored());
    schedule();
  }

  @Override
  public void processElement1(StreamRecord<Assignment> element) {
    reader.add(element.getValue().items());
    schedule();
  }

  @Override
  public void processElement2(StreamRecord<Order> element) {
    if (element.getValue() instanceof Directive.Forget order) {
      reader.forget(order.build());
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Flink fails the task if a timer does.
  private void schedule() {
    if (!scheduled && reader.hasWork()) {
      scheduled = true;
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
    scheduled = false;
    schedule();
  }

  private void emit(Block block) {
    records.accept(block.records());
    output.collect(new StreamRecord<>(block));
  }

  private void signal(Signal signal) {
    if (signal instanceof Signal.Entry logged && logged.entry() instanceof LogEntry.Receipt) {
      files.accept(1);
    }
    output.collect(SIGNALS, new StreamRecord<>(signal));
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    reader.flush();
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    state.save(reader.save());
  }

  @Override
  public void close() throws Exception {
    if (reader != null) {
      reader.close();
    }
    super.close();
  }
}
