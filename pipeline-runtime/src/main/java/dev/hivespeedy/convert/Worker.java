package dev.hivespeedy.convert;

import dev.hivespeedy.format.Formats;
import dev.hivespeedy.format.HivePaths;
import dev.hivespeedy.format.Partition;
import dev.hivespeedy.format.chunk.TableFormat;
import dev.hivespeedy.ledger.FileKeys;
import dev.hivespeedy.ledger.LedgerException;
import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.ledger.model.TaskFailure;
import dev.hivespeedy.ledger.model.WorkEntry;
import dev.hivespeedy.ledger.model.WorkRecord;
import dev.hivespeedy.memory.HeapTooSmallException;
import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.pipeline.PeriodLogger;
import dev.hivespeedy.pipeline.PipelineStores;
import dev.hivespeedy.store.StoreException;
import dev.hivespeedy.table.Partitioning;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.Table;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;

/** Runs convert and join tasks, and returns their ledger entries. */
record Worker(PipelineStores stores, Table table, MemoryBudget budget) {
  private static final PeriodLogger LOG = PeriodLogger.of(Worker.class);
  private static final int LONGEST_CAUSE = 500;

  TaskResults run(TaskBatch batch, InstantSource clock) {
    Build build = batch.build();
    // The tasks share one format, because that of a wide table is large and is outside the memory
    // budget. The first task makes it, so that a failure to do so is the failure of a task.
    Map<BuildId, TableFormat> made = new ConcurrentHashMap<>();
    Supplier<TableFormat> format =
        () ->
            made.computeIfAbsent(
                build.id(), id -> Formats.forBuild(build.encoding(), build.uuid()));
    List<WorkRecord> each =
        stores.parallel().map(batch.tasks(), task -> attempt(task, build, format, clock));
    return new TaskResults(
        build.id(),
        new WorkRecord(
            each.stream().flatMap(result -> result.entries().stream()).toList(),
            each.stream().flatMap(result -> result.failures().stream()).toList()));
  }

  /**
   * Runs a task, and turns an exception into a failure in the work log. If the exception ended the
   * job, the job would restart, meet the same task again, and convert no other period either.
   */
  private WorkRecord attempt(
      Task task, Build build, Supplier<TableFormat> format, InstantSource clock) {
    try {
      return new WorkRecord(List.of(run(task, build, format.get())), List.of());
    } catch (CancellationException | LedgerException.NewerFormat | HeapTooSmallException e) {
      throw e; // These concern the whole job: it is being stopped, is too old, or lacks memory.
    } catch (RuntimeException | StackOverflowError e) {
      if (Thread.currentThread().isInterrupted()) {
        throw e;
      }
      return new WorkRecord(List.of(), List.of(failure(task, build, e, clock.instant())));
    }
  }

  private TaskFailure failure(Task task, Build build, Throwable thrown, Instant now) {
    boolean temporary = thrown instanceof StoreException || thrown instanceof UncheckedIOException;
    String input = task.inputs().get(0);
    String cause =
        "The convert job cannot %s %s: %s"
            .formatted(
                task instanceof Task.Convert ? "convert" : "join",
                stores.staging().location().describe(input),
                StringUtils.abbreviate(
                    temporary ? thrown.getMessage() : thrown.toString(), LONGEST_CAUSE));
    // A last argument that is an exception is logged with its stack trace.
    Object[] arguments = temporary ? new Object[] {cause} : new Object[] {cause, thrown};
    LOG.warn(build.id().period(), "{}", arguments);
    return new TaskFailure(input, cause, temporary, now);
  }

  /** If the store refuses a request, the build is dropped, and after a few the period is Held. */
  private WorkEntry run(Task task, Build build, TableFormat format) {
    Partitioning partitioning = table.partitioning();
    Period period = build.id().period();
    try {
      if (task instanceof Task.Convert convert) {
        Partition partition = convert.partition();
        TableFormat its =
            partition.equals(Partition.REJECTS)
                ? format
                : format.inPartition(HivePaths.keyValues(partitioning, period, partition));
        return new Converter(stores, build, partitioning, its, budget, convert).convert();
      }
      return new Joiner(
              stores,
              build.id(),
              format,
              FileKeys.periodFolder(partitioning, period),
              budget.shared())
          .join((Task.Join) task);
    } catch (OutOfMemoryError e) {
      throw HeapTooSmallException.explain(e, "converting period " + period).orElseThrow(() -> e);
    } catch (StoreException.Refused e) {
      return new WorkEntry.BuildInvalidated("the store refused: " + e.getMessage());
    }
  }
}
