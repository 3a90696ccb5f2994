package dev.hivespeedy.api.internal;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.concurrent.Executor;
import java.util.concurrent.Future;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Runs the requests of the watcher's and the operator's HTTP servers, each on a thread of its own.
 *
 * <p>The JDK's server keeps a thread busy from the first byte of a request to the last byte of its
 * answer. Slow clients could therefore fill an ordinary pool, and a Kubernetes probe would queue
 * behind them. This executor has no queue. When all threads are busy, it interrupts the oldest,
 * which closes that connection. Idle connections need no thread, and the server closes them after
 * 30 seconds.
 */
public final class ExchangeThreads implements Executor {
  public static final int MOST_THREADS = 32;
  private static final Duration TIME_LIMIT = Duration.ofSeconds(30);

  private final Duration timeLimit;
  private final Queue<Thread> oldestFirst = new ArrayDeque<>();
  private final ScheduledThreadPoolExecutor deadlines =
      new ScheduledThreadPoolExecutor(1, ExchangeThreads::daemon);

  public ExchangeThreads() {
    this(TIME_LIMIT);
  }

  ExchangeThreads(Duration timeLimit) {
    this.timeLimit = timeLimit;
    deadlines.setRemoveOnCancelPolicy(true);
    deadlines.setKeepAliveTime(1, TimeUnit.MINUTES);
    deadlines.allowCoreThreadTimeOut(true);
  }

  @Override
  public synchronized void execute(Runnable exchange) {
    oldestFirst.removeIf(thread -> !thread.isAlive());
    if (oldestFirst.size() >= MOST_THREADS) {
      end(oldestFirst.remove());
    }
    Thread thread = daemon(() -> runWithinTimeLimit(exchange));
    thread.start();
    oldestFirst.add(thread);
  }

  private static void end(Thread thread) {
    thread.interrupt();
    try {
      thread.join();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new RejectedExecutionException(e);
    }
  }

  private void runWithinTimeLimit(Runnable exchange) {
    Future<?> deadline =
        deadlines.schedule(
            Thread.currentThread()::interrupt, timeLimit.toMillis(), TimeUnit.MILLISECONDS);
    try {
      exchange.run();
    } finally {
      deadline.cancel(false);
    }
  }

  private static Thread daemon(Runnable task) {
    var thread = new Thread(task, "speedy-http");
    thread.setDaemon(true);
    return thread;
  }
}
