package dev.hivespeedy.ingest.plan;

import dev.hivespeedy.api.internal.LiveSettings;
import dev.hivespeedy.flink.LiveTable;
import dev.hivespeedy.flink.RequestMetrics;
import dev.hivespeedy.flink.ResourceFile;
import dev.hivespeedy.flink.VersionedListState;
import dev.hivespeedy.ingest.message.PlannerMessage;
import dev.hivespeedy.ingest.notifications.Notifications;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.pipeline.move.WorkLocationCheck;
import dev.hivespeedy.table.Table;
import java.time.Clock;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Supplier;
import org.apache.flink.metrics.MetricGroup;
import org.apache.flink.runtime.execution.SuppressRestartsException;
import org.apache.flink.runtime.state.FunctionInitializationContext;
import org.apache.flink.runtime.state.FunctionSnapshotContext;
import org.apache.flink.streaming.api.checkpoint.CheckpointedFunction;
import org.apache.flink.streaming.api.functions.source.RichSourceFunction;
import org.jspecify.annotations.Nullable;

/** Runs the {@link Planner} as the job's source, so that the job ends when it does. */
@SuppressWarnings("deprecation") // The newer kind of source is built on splits, and this has none.
public final class PlanSource extends RichSourceFunction<PlannerMessage>
    implements CheckpointedFunction {
  private static final long serialVersionUID = 1L;

  private final ResourceFile resource;
  private final RunMode mode;
  private final UUID run = UUID.randomUUID();
  private transient VersionedListState<AdmittedFiles.Saved> state;
  private transient @Nullable Planner planner;
  private volatile boolean cancelled;

  public PlanSource(ResourceFile resource, RunMode mode) {
    this.resource = resource;
    this.mode = mode;
  }

  @Override
  public void initializeState(FunctionInitializationContext context) throws Exception {
    state = new VersionedListState<>(context, "intakes", AdmittedFiles.Saved.class, 1);
  }

  @Override
  public void snapshotState(FunctionSnapshotContext context) throws Exception {
    if (planner != null) {
      state.save(planner.save());
    }
  }

  @Override
  public void run(SourceContext<PlannerMessage> context) throws Exception {
    try {
      plan(context, Clock.systemUTC());
    } catch (LedgerException e) {
      // A restart would take a new epoch, and two runs would take the table from each other
      // forever.
      throw new SuppressRestartsException(e);
    }
  }

  private void plan(SourceContext<PlannerMessage> context, Clock clock) throws Exception {
    var written = new LiveTable(resource, clock);
    Supplier<Table> settings = CatalogColumns.over(written, clock);
    Table table = settings.get();
    var inForce = new LatestValue();
    getRuntimeContext().addAccumulator(LiveSettings.ID, inForce);
    MetricGroup metrics = getRuntimeContext().getMetricGroup();
    var output =
        new ReaderAssigner(
            table.flink().ingestParallelism(),
            context::collect,
            metrics.counter("speedy_repeated_notifications_total"));
    PipelineStores storage = PipelineStores.of(table, RequestMetrics.in(metrics));
    new WorkLocationCheck(table, storage).run();
    storage.ledger().checkStore(storage.nonce());
    // A refusal of the columns restarts the job, which goes on once a rebuild has been added.
    storage.ledger().adopt(written.get());
    Table.Kinesis stream = table.source().kinesis();
    try (var notifications =
        new Notifications(table.source().layout(), storage.source(), metrics)) {
      if (stream != null && mode == RunMode.CONTINUOUS) {
        notifications.listen(stream, clock);
      }
      Planner running;
      synchronized (context.getCheckpointLock()) {
        List<AdmittedFiles.Saved> restored = state.restored();
        running = new Planner(table, storage, mode, run, output, restored, clock.instant());
        planner = running;
      }
      while (!cancelled) {
        boolean settled;
        synchronized (context.getCheckpointLock()) {
          notifications.drain(running::notified);
          Table current = settings.get();
          settled = running.pass(current, clock.instant());
          if (settled && mode == RunMode.ONCE) {
            return;
          }
          inForce.add(Objects.requireNonNullElse(current.settingsId(), ""));
        }
        Thread.sleep((settled ? running.nap(clock.instant()) : LedgerPoller.TICK).toMillis());
      }
    }
  }

  @Override
  public void cancel() {
    cancelled = true;
  }
}
