package dev.hivespeedy.ingest;

import dev.hivespeedy.ingest.Directive.Order;
import dev.hivespeedy.job.RequestMetrics;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.job.SavedList;
import dev.hivespeedy.ledger.Storage;
import dev.hivespeedy.store.Store;
import dev.hivespeedy.table.Table;
import org.apache.flink.runtime.state.StateInitializationContext;
import org.apache.flink.runtime.state.StateSnapshotContext;
import org.apache.flink.streaming.api.operators.AbstractStreamOperator;
import org.apache.flink.streaming.api.operators.TwoInputStreamOperator;
import org.apache.flink.streaming.runtime.streamrecord.StreamRecord;

/** Runs a {@link Stager}. */
final class StageOperator extends AbstractStreamOperator<Signal>
    implements TwoInputStreamOperator<Block, Order, Signal> {
  private static final long serialVersionUID = 1L;
  private static final long MAX_BUDGET_BYTES = 64 << 20;

  private final Resource resource;
  private transient SavedList<Stager.Saved> state;
  private transient Stager stager;

  StageOperator(Resource resource) {
    this.resource = resource;
  }

  @Override
  public void initializeState(StateInitializationContext context) throws Exception {
    state = new SavedList<>(context, "partitions", Stager.Saved.class, 1);
  }

  @Override
  public void open() throws Exception {
    Table table = resource.table();
    // A checkpoint holds the tails three times over, and writers share the heap.
    long budget = Math.min(MAX_BUDGET_BYTES, Runtime.getRuntime().maxMemory() / 32);
    var limits =
        new Stager.Limits(
            table.staging().rollBytes(),
            Store.MIN_PART_BYTES,
            budget,
            table.partitioning().maxPartitions());
    stager =
        new Stager(
            Storage.of(table, RequestMetrics.in(getMetricGroup())),
            limits,
            signal -> output.collect(new StreamRecord<>(signal)),
            state.restored());
  }

  @Override
  public void processElement1(StreamRecord<Block> element) {
    stager.append(element.getValue());
  }

  @Override
  public void processElement2(StreamRecord<Order> element) {
    stager.obey(element.getValue());
  }

  @Override
  public void prepareSnapshotPreBarrier(long checkpointId) {
    stager.beforeCheckpoint();
  }

  @Override
  public void snapshotState(StateSnapshotContext context) throws Exception {
    state.save(stager.save());
  }
}
