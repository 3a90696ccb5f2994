package dev.hivespeedy.flink;

import dev.hivespeedy.memory.MemoryBudget;
import dev.hivespeedy.table.Table;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.flink.api.common.functions.RuntimeContext;
import org.apache.flink.configuration.TaskManagerOptions;
import org.apache.flink.streaming.api.operators.StreamingRuntimeContext;

/**
 * Gives the operators of a TaskManager their one {@link MemoryBudget}. Flink creates operators by
 * deserializing them, so a static field is the only thing that they can share.
 */
public final class TaskManagerMemory {
  private record Slots(int ingest, int convert) {}

  /** Has one entry, unless the process runs tables of different parallelism one after another. */
  private static final Map<Slots, MemoryBudget> BUDGETS = new ConcurrentHashMap<>();

  private TaskManagerMemory() {}

  public static MemoryBudget budget(RuntimeContext context, Table table) {
    int slots =
        ((StreamingRuntimeContext) context)
            .getTaskManagerRuntimeInfo()
            .getConfiguration()
            .get(TaskManagerOptions.NUM_TASK_SLOTS);
    return budget(slots, table);
  }

  /** A job uses no more of the TaskManager's slots than its parallelism. */
  public static MemoryBudget budget(int slots, Table table) {
    return BUDGETS.computeIfAbsent(
        new Slots(
            Math.min(slots, table.flink().ingestParallelism()),
            Math.min(slots, table.flink().convertParallelism())),
        used -> MemoryBudget.ofThisHeap(used.ingest(), used.convert()));
  }
}
