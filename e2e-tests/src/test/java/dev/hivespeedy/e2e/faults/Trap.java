package dev.hivespeedy.e2e.faults;

import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;

/** Holds one request of a process back, so that a fault strikes at that point of its work. */
final class Trap {
  private final AtomicInteger skip;
  private final CompletableFuture<Activity> caught = new CompletableFuture<>();
  private final CountDownLatch sprung = new CountDownLatch(1);
  private final CompletableFuture<Void> released = new CompletableFuture<>();
  private volatile Predicate<Activity> wanted;

  Trap(Activity activity, int skip) {
    this.wanted = activity::equals;
    this.skip = new AtomicInteger(skip);
  }

  /** True for the one request that is caught, and then only after the release. */
  boolean holds(Activity activity) {
    if (!wanted.test(activity) || skip.getAndDecrement() > 0 || !caught.complete(activity)) {
      return false;
    }
    sprung.countDown();
    released.join();
    return true;
  }

  /** Waits so long for its own activity, and from then on takes the first of {@code others}. */
  void widenAfter(Duration patience, Predicate<Activity> others) throws InterruptedException {
    if (!sprung.await(patience.toMillis(), TimeUnit.MILLISECONDS)) {
      skip.set(0);
      wanted = others;
    }
  }

  Optional<Activity> caught() {
    return Optional.ofNullable(caught.getNow(null));
  }

  void release() {
    released.complete(null);
  }
}
