package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.model.Build;
import dev.hivespeedy.ledger.model.LiveBuild;
import dev.hivespeedy.ledger.model.LogEntry.FileStaged;
import dev.hivespeedy.pipeline.LedgerPoller;
import dev.hivespeedy.table.Period;
import dev.hivespeedy.table.PeriodFeeds;
import dev.hivespeedy.table.Table;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Hands out the backlog a little at a time, so that a backfill cannot queue up ahead of today. A
 * task is in flight until the ledger shows that it is no longer needed.
 */
final class Dispatcher {
  private static final long BYTES_PER_TASK = 256 << 10;
  private static final long MAX_BYTES_IN_FLIGHT_PER_WORKER = 256 << 20;
  private static final long MAX_BATCH_BYTES = 16 << 20;
  private static final int MAX_BATCH_TASKS = 32;

  private final int workers;
  private final Map<Task, Integer> inFlight = new HashMap<>();
  private int turn;
  private boolean holdsBack;

  Dispatcher(int workers) {
    this.workers = workers;
  }

  /** The batches to send now, if it is time to read the ledger. */
  List<TaskBatch> poll(LedgerPoller follower, Table table, Instant now) {
    if (!follower.refresh(table, now)) {
      return List.of();
    }
    List<TaskBatch> batches =
        dispatch(
            follower.periods().stream().flatMap(period -> period.live().stream()).toList(),
            live -> isInItsWait(live, table, now));
    if (holdsBack) {
      follower.readBy(now.plus(LedgerPoller.TICK));
    }
    return batches;
  }

  /**
   * Whether the build's period is in its wait, so that all its staged files should be converted.
   * The first moments do not count, since the files that the writers roll at the period's end are
   * not in the log yet. A backfill's builds are past their wait, and gather until their logs close.
   */
  private static boolean isInItsWait(LiveBuild live, Table table, Instant now) {
    Period period = live.id().period();
    Duration flushTime =
        ObjectUtils.min(
            table.flink().checkpointInterval().multipliedBy(2),
            table.lateFiles().waitTime().dividedBy(4));
    List<Period> folders =
        live.build().isFull() ? List.of(period) : PeriodFeeds.of(table).foldersOf(period);
    return folders.stream()
        .map(folder -> PeriodFeeds.waitsWith(folder, period))
        .anyMatch(
            folder ->
                !now.isBefore(table.partitioning().calendar().end(folder).plus(flushTime))
                    && now.isBefore(table.waitEnd(folder)));
  }

  /** The batches to send now, given the live builds with the most urgent first. */
  List<TaskBatch> dispatch(List<LiveBuild> builds, Predicate<LiveBuild> ended) {
    Map<FileStaged, Task.Convert> converting = new HashMap<>();
    for (Task task : inFlight.keySet()) {
      if (task instanceof Task.Convert convert) {
        converting.put(convert.files().get(0), convert);
      }
    }
    Map<Build, List<Task>> backlogs = new LinkedHashMap<>();
    builds.forEach(
        live -> backlogs.put(live.build(), TaskPlan.of(live, converting, ended.test(live))));

    var needed = new HashSet<Task>();
    backlogs.values().forEach(needed::addAll);
    inFlight.keySet().retainAll(needed);
    long[] load = new long[workers];
    inFlight.forEach((task, worker) -> load[worker] += cost(task));

    List<TaskBatch> batches = new ArrayList<>();
    holdsBack = false;
    backlogs.forEach(
        (build, backlog) -> {
          backlog.removeIf(inFlight::containsKey);
          for (List<Task> tasks : batched(backlog)) {
            int worker = leastLoaded(load);
            if (load[worker] >= MAX_BYTES_IN_FLIGHT_PER_WORKER) {
              holdsBack = true;
              return;
            }
            tasks.forEach(task -> inFlight.put(task, worker));
            load[worker] += tasks.stream().mapToLong(Dispatcher::cost).sum();
            batches.add(new TaskBatch(worker, build, tasks));
          }
        });
    return batches;
  }

  /** The heaviest first, so that the workers end together. */
  private static List<List<Task>> batched(List<Task> tasks) {
    List<List<Task>> batches = new ArrayList<>();
    List<Task> batch = new ArrayList<>();
    long bytes = 0;
    for (Task task :
        tasks.stream().sorted(Comparator.comparingLong(Task::weight).reversed()).toList()) {
      if (batch.isEmpty()
          || batch.size() == MAX_BATCH_TASKS
          || bytes + task.weight() > MAX_BATCH_BYTES) {
        batch = new ArrayList<>();
        batches.add(batch);
        bytes = 0;
      }
      batch.add(task);
      bytes += task.weight();
    }
    return batches;
  }

  /** Idle workers take turns. */
  private int leastLoaded(long[] load) {
    int least = turn;
    for (int worker = 0; worker < workers; worker++) {
      least = load[worker] < load[least] ? worker : least;
    }
    turn = (least + 1) % workers;
    return least;
  }

  private static long cost(Task task) {
    return task.weight() + BYTES_PER_TASK;
  }
}
