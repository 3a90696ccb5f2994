package dev.hivespeedy.store;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Overlaps calls to a store, whose cost is mostly waiting.
 *
 * @param executor must never queue a task, since calls nest
 * @param width how many items of one call are worked on at once
 */
public record Parallel(Executor executor, int width) {
  public static final Parallel SHARED =
      new Parallel(Executors.newCachedThreadPool(Parallel::daemon), 32);

  /** For work that keeps a core busy. */
  public static final Parallel CORES =
      new Parallel(SHARED.executor(), Runtime.getRuntime().availableProcessors());

  /** The results in the items' order. After a failure no more items are begun. */
  public <T, R> List<R> map(Collection<T> items, Function<T, R> action) {
    if (items.size() <= 1) {
      return items.stream().map(action).toList();
    }
    List<T> todo = new ArrayList<>(items);
    var results = new AtomicReferenceArray<R>(todo.size());
    var next = new AtomicInteger();
    Runnable worker =
        () -> {
          try {
            for (int i = next.getAndIncrement(); i < todo.size(); i = next.getAndIncrement()) {
              results.set(i, action.apply(todo.get(i)));
            }
          } finally {
            next.set(todo.size());
          }
        };
    try {
      await(
          CompletableFuture.allOf(
              IntStream.range(0, Math.min(width, todo.size()))
                  .mapToObj(i -> CompletableFuture.runAsync(worker, executor))
                  .toArray(CompletableFuture<?>[]::new)));
    } finally {
      next.set(todo.size());
    }
    return IntStream.range(0, todo.size()).mapToObj(results::get).toList();
  }

  public <T> void forEach(Collection<T> items, Consumer<T> action) {
    map(
        items,
        item -> {
          action.accept(item);
          return true;
        });
  }

  /** The future's result, or its failure as it was thrown. */
  public static <T> T await(CompletableFuture<T> future) {
    try {
      return future.get();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    } catch (ExecutionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    }
  }

  private static Thread daemon(Runnable task) {
    var thread = new Thread(task, "speedy-io");
    thread.setDaemon(true);
    // The thread may outlive the Flink task that started it, whose class loader is then closed.
    thread.setContextClassLoader(Parallel.class.getClassLoader());
    return thread;
  }
}
