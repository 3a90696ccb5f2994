package dev.hivespeedy.store;

import dev.hivespeedy.memory.MemoryBudget;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls to a store side by side, because most of their time is spent waiting.
 *
 * <p>The caller of {@link #map} works through the items itself, and other threads help if any are
 * free. It never waits for a helper that has not started, so nested calls cannot deadlock, however
 * few threads there are.
 *
 * @param executor runs background tasks, for a caller that goes on with other work
 * @param helpers runs the helpers of {@link #map}. It may delay or discard them
 * @param width how many items of one call are worked on at once
 */
public record Parallel(Executor executor, Executor helpers, int width) {
  /** The most helper threads in a process. An S3 client has as many connections. */
  static final int MAX_HELPERS = 128;

  /** The most background tasks that run at once in a process. The others wait in a queue. */
  static final int MAX_BACKGROUND_TASKS = 32;

  private static final int IDLE_SECONDS = 60;

  public static final Parallel SHARED = new Parallel(backgroundPool(), helperPool(), 32);

  /** For work that keeps a core busy and needs much memory, such as reading a table file. */
  public static final Parallel CORES = SHARED.withWidth(MemoryBudget.tableFileReaders());

  public Parallel withWidth(int items) {
    return new Parallel(executor, helpers, items);
  }

  /**
   * Returns the results in the order of the items. After a failure no more items are begun, and the
   * first failure is thrown once the items that were under way have ended.
   */
  public <T, R> List<R> map(Collection<T> items, Function<T, R> action) {
    if (items.size() <= 1) {
      return items.stream().map(action).toList();
    }
    List<T> todo = new ArrayList<>(items);
    var results = new AtomicReferenceArray<R>(todo.size());
    var next = new AtomicInteger();
    var failure = new AtomicReference<@Nullable Throwable>();
    Runnable worker =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < todo.size(); i = next.getAndIncrement()) {
              if (Thread.currentThread().isInterrupted()) {
                throw new CancellationException("interrupted");
              }
              results.set(i, action.apply(todo.get(i)));
            }
          } catch (RuntimeException | Error e) {
            next.set(todo.size());
            failure.compareAndSet(null, e);
          }
        };
    List<FutureTask<Boolean>> workers =
        Stream.generate(() -> new FutureTask<>(worker, true))
            .limit(Math.min(width, todo.size()))
            .toList();
    workers.stream().skip(1).forEach(helpers::execute);
    // A task runs only once, so this takes over every task that no helper has started.
    workers.forEach(FutureTask::run);
    workers.forEach(Parallel::await);
    Throwable failed = failure.get();
    if (failed != null) {
      throw unchecked(failed);
    }
    return IntStream.range(0, todo.size()).mapToObj(results::get).toList();
  }

  /** Tests the items as {@link #map} would, and returns those that pass, in their order. */
  public <T> List<T> filter(Collection<T> items, Predicate<T> test) {
    return map(items, item -> Optional.of(item).filter(test)).stream()
        .flatMap(Optional::stream)
        .toList();
  }

  public <T> void forEach(Collection<T> items, Consumer<T> action) {
    map(
        items,
        item -> {
          action.accept(item);
          return true;
        });
  }

  /** Returns the future's result, or throws its failure without a wrapper. */
  public static <T> T await(Future<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } catch (ExecutionException e) {
      throw unchecked(e.getCause());
    }
  }

  private static RuntimeException unchecked(@Nullable Throwable failure) {
    if (failure instanceof Error error) {
      throw error;
    }
    return failure instanceof RuntimeException e ? e : new IllegalStateException(failure);
  }

  private static Executor helperPool() {
    return new ThreadPoolExecutor(
        0,
        MAX_HELPERS,
        IDLE_SECONDS,
        TimeUnit.SECONDS,
        new SynchronousQueue<>(),
        Parallel::daemon,
        new ThreadPoolExecutor.DiscardPolicy());
  }

  private static Executor backgroundPool() {
    var pool =
        new ThreadPoolExecutor(
            MAX_BACKGROUND_TASKS,
            MAX_BACKGROUND_TASKS,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Parallel::daemon);
    pool.allowCoreThreadTimeOut(true);
    return pool;
  }

  static Thread daemon(Runnable task) {
    var thread = new Thread(task, "speedy-io");
    thread.setDaemon(true);
    // The thread may outlive the Flink task that started it, whose class loader is then closed.
    thread.setContextClassLoader(Parallel.class.getClassLoader());
    return thread;
  }
}
