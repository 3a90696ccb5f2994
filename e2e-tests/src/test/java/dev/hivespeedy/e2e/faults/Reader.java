package dev.hivespeedy.e2e.faults;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.hivespeedy.e2e.servers.Proxy.Exchange;
import dev.hivespeedy.e2e.servers.Proxy.Request;
import dev.hivespeedy.store.StoreException;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;

/**
 * Looks at the table all through the run, straight at the store. A wrong state could be over in
 * milliseconds, so besides polling it looks after each step of a commit, before the next can begin.
 */
final class Reader implements AutoCloseable {
  private final Look.Taker looks;
  private final Days days;
  private final Judge judge;
  private final Counts counts;
  private final ScheduledExecutorService polling = Executors.newSingleThreadScheduledExecutor();
  private final ExecutorService judging = Executors.newSingleThreadExecutor();
  private final Map<Integer, Look> lastJudged = new HashMap<>();
  private final AtomicReference<Throwable> failure = new AtomicReference<>();

  Reader(Look.Taker looks, Days days, Judge judge, Counts counts) {
    this.looks = looks;
    this.days = days;
    this.judge = judge;
    this.counts = counts;
    var turn = new AtomicInteger();
    polling.scheduleWithFixedDelay(
        () -> look(turn.getAndIncrement() % days.count()), 0, 200, MILLISECONDS);
  }

  void lookAfter(Exchange exchange) {
    Request request = exchange.request();
    for (int day : days.all()) {
      String folder = "/table/" + days.folder(day);
      if (request.is("DELETE", folder)
          || request.is("PUT", ".metadata.json")
          || (request.is("POST", folder) && Activity.of(request) == Activity.COMMITTING)) {
        look(day);
      }
    }
  }

  private void look(int day) {
    try {
      Look look = looks.take(day);
      judging.execute(() -> judge(look));
    } catch (RuntimeException e) {
      failure.compareAndSet(null, e);
    }
  }

  private void judge(Look look) {
    try {
      if (!look.equals(lastJudged.get(look.day()))) {
        judge.judge(look);
        lastJudged.put(look.day(), look);
        counts.add("Reader", "different states");
      }
      counts.add("Reader", look.success().isPresent() ? "looks with _SUCCESS" : "looks without");
    } catch (StoreException.Gone e) {
      counts.add("Reader", "looks that a rebuild overtook");
    } catch (IOException | RuntimeException | AssertionError e) {
      failure.compareAndSet(null, new AssertionError(e.getMessage() + "\nin " + look, e));
    }
  }

  /** Throws the first thing that was wrong. */
  void check() {
    if (failure.get() != null) {
      throw new AssertionError("The reader: " + failure.get().getMessage(), failure.get());
    }
  }

  /** Judges the looks that are left. No process may be running. */
  void finish() throws InterruptedException {
    for (ExecutorService threads : List.of(polling, judging)) {
      threads.shutdown();
      if (!threads.awaitTermination(5, TimeUnit.MINUTES)) {
        throw new AssertionError("The reader is stuck");
      }
    }
    check();
  }

  @Override
  public void close() {
    polling.shutdownNow();
    judging.shutdownNow();
  }
}
