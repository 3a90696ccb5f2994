package dev.hivespeedy.convert;

import dev.hivespeedy.ledger.PeriodLedger;
import dev.hivespeedy.ledger.model.FailingTask;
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
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.lang3.ObjectUtils;

/**
 * Hands tasks to the workers a few at a time, so that a backfill cannot queue up ahead of today. A
 * task is in flight until the work log shows that it is done or has failed.
 */
final class Dispatcher {
  private static final long BYTES_PER_TASK = 256 << 10;
  private static final long MAX_BYTES_IN_FLIGHT_PER_WORKER = 256 << 20;
  private static final long MAX_BATCH_BYTES = 16 << 20;
  private static final int MAX_BATCH_TASKS = 32;
  private static final Duration POLL_BEHIND_LARGE_TASK = Duration.ofSeconds(1);

  /**
   * A task that a worker has been given.
   *
   * @param earlierFailures how many failures the work log had for it then
   */
  private record Attempt(int worker, int earlierFailures) {}

  private final int workers;
  private final Map<Task, Attempt> inFlight = new HashMap<>();
  private final Instant startedAt;
  private int turn;
  private boolean workersAreFull;

  Dispatcher(int workers, Instant startedAt) {
    this.startedAt = startedAt;
    this.workers = workers;
  }

  /** Polls the ledger if that is due, and returns the batches to send now. */
  List<TaskBatch> poll(LedgerPoller poller, Table table, Instant now) {
    if (!poller.refresh(table, now)) {
      return List.of();
    }
    List<TaskBatch> batches = dispatch(poller.periods(), table, now);
    if (workersAreFull) {
      poller.readBy(now.plus(LedgerPoller.TICK));
    } else if (inFlight.keySet().stream().anyMatch(Dispatcher::mayHoldUpOthers)) {
      poller.readBy(now.plus(POLL_BEHIND_LARGE_TASK));
    }
    return batches;
  }

  /** A de-duplicated partition's next task can begin only once this one's result has been read. */
  private static boolean mayHoldUpOthers(Task task) {
    return task instanceof Task.Convert convert
        && convert.knownKeys() != null
        && convert.weight() > MAX_BATCH_BYTES;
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

  /** Returns the batches to send now, given the periods with the most urgent first. */
  private List<TaskBatch> dispatch(List<PeriodLedger> periods, Table table, Instant now) {
    Map<FileStaged, Task.Convert> converting = new HashMap<>();
    for (Task task : inFlight.keySet()) {
      if (task instanceof Task.Convert convert) {
        converting.put(convert.files().get(0), convert);
      }
    }
    List<LiveBuild> builds = new ArrayList<>();
    List<List<Task>> backlogs = new ArrayList<>();
    Map<Task, Attempt> stillInFlight = new HashMap<>();
    for (PeriodLedger period : periods.stream().filter(it -> it.live().isPresent()).toList()) {
      LiveBuild live = period.live().orElseThrow();
      List<Task> backlog = new ArrayList<>();
      for (Task task :
          TaskPlan.of(live, period.history(), converting, isInItsWait(live, table, now))) {
        Attempt attempt = inFlight.get(task);
        if (attempt != null && attempt.earlierFailures() == failures(task, live)) {
          stillInFlight.put(task, attempt);
        } else if (failing(task, live).allMatch(failed -> mayRetry(failed, now))) {
          backlog.add(task);
        }
      }
      builds.add(live);
      backlogs.add(backlog);
    }
    inFlight.clear();
    inFlight.putAll(stillInFlight);
    long[] load = new long[workers];
    inFlight.forEach((task, attempt) -> load[attempt.worker()] += cost(task));

    List<TaskBatch> batches = new ArrayList<>();
    workersAreFull = false;
    for (int i = 0; i < builds.size(); i++) {
      batches.addAll(assign(builds.get(i), backlogs.get(i), load));
    }
    return batches;
  }

  /** Gives a build's tasks to the least loaded workers, for as long as they have room. */
  private List<TaskBatch> assign(LiveBuild live, List<Task> backlog, long[] load) {
    List<TaskBatch> batches = new ArrayList<>();
    for (List<Task> tasks : batched(backlog)) {
      int worker = leastLoaded(load);
      if (load[worker] >= MAX_BYTES_IN_FLIGHT_PER_WORKER) {
        workersAreFull = true;
        break;
      }
      tasks.forEach(task -> inFlight.put(task, new Attempt(worker, failures(task, live))));
      load[worker] += tasks.stream().mapToLong(Dispatcher::cost).sum();
      batches.add(new TaskBatch(worker, live.build(), tasks));
    }
    return batches;
  }

  /** A failure from before this job's start is retried at once: an upgrade may have mended it. */
  private boolean mayRetry(FailingTask task, Instant now) {
    return task.last().at().isBefore(startedAt) || !now.isBefore(task.retryAt());
  }

  private static Stream<FailingTask> failing(Task task, LiveBuild live) {
    Map<String, FailingTask> failing = live.work().failingTasks();
    return failing.isEmpty()
        ? Stream.empty()
        : task.inputs().stream().map(failing::get).filter(Objects::nonNull);
  }

  private static int failures(Task task, LiveBuild live) {
    return failing(task, live).mapToInt(FailingTask::failures).sum();
  }

  /**
   * Groups tasks into batches, the heaviest first, so that the workers finish at about the same
   * time.
   */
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

  /** Returns the worker with the least load. Workers with equal loads take turns. */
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
