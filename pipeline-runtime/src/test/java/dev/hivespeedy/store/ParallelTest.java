package dev.hivespeedy.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Phaser;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class ParallelTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 100).boxed().toList();

  @Test
  void nestedCallsKeepTheOrder() {
    assertThat(Parallel.SHARED.map(ITEMS, i -> Parallel.SHARED.map(ITEMS, j -> j).get(i)))
        .isEqualTo(ITEMS);
  }

  @Test
  @Timeout(60)
  void deeplyNestedCallsFinishOnABoundedNumberOfThreads() {
    List<Integer> items = ITEMS.subList(0, 32);
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    var done = new AtomicInteger();
    Consumer<Integer> slowCall =
        unused -> {
          threads.add(Thread.currentThread());
          LockSupport.parkNanos(100_000);
          done.incrementAndGet();
        };

    Parallel.SHARED.forEach(
        items, a -> Parallel.SHARED.forEach(items, b -> Parallel.SHARED.forEach(items, slowCall)));

    assertThat(done).hasValue(32 * 32 * 32);
    assertThat(threads).hasSizeBetween(32, Parallel.MAX_HELPERS + 1);
  }

  @Test
  @Timeout(60)
  void aCallFinishesIfNoHelperEverStarts() {
    assertThat(new Parallel(task -> {}, task -> {}, 8).map(ITEMS, i -> i)).isEqualTo(ITEMS);
  }

  @Test
  void aFailureComesOutAsItWasThrown() {
    var failure = new StoreException.Gone("gone", null);

    assertThatThrownBy(
            () ->
                Parallel.SHARED.forEach(
                    ITEMS,
                    i -> {
                      throw failure;
                    }))
        .isSameAs(failure);
  }

  @Test
  void threadsDoNotKeepTheClassLoaderOfTheJobThatStartedThem() throws IOException {
    ClassLoader ours = Thread.currentThread().getContextClassLoader();
    try (var jobs = new URLClassLoader(new URL[0])) {
      Thread.currentThread().setContextClassLoader(jobs);
      // Every helper thread is needed at once, so the pool must make those that it lacks.
      var arrived = new Phaser(Parallel.MAX_HELPERS);
      Set<ClassLoader> loaders = ConcurrentHashMap.newKeySet();
      List<FutureTask<Integer>> tasks =
          Stream.generate(
                  () ->
                      new FutureTask<>(
                          () -> {
                            loaders.add(Thread.currentThread().getContextClassLoader());
                            return arrived.arriveAndAwaitAdvance();
                          }))
              .limit(Parallel.MAX_HELPERS)
              .toList();
      // The pool discards a task while an earlier test's helper is still on its way back.
      while (arrived.getPhase() == 0) {
        tasks.forEach(Parallel.SHARED.helpers()::execute);
      }
      assertThat(loaders).isNotEmpty().doesNotContain(jobs);
    } finally {
      Thread.currentThread().setContextClassLoader(ours);
    }
  }
}
