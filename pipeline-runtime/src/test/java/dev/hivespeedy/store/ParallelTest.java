package dev.hivespeedy.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.Phaser;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ParallelTest {
  private static final List<Integer> ITEMS = IntStream.range(0, 100).boxed().toList();

  @Test
  void nestedCallsKeepTheOrder() {
    assertThat(Parallel.SHARED.map(ITEMS, i -> Parallel.SHARED.map(ITEMS, j -> j).get(i)))
        .isEqualTo(ITEMS);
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
      // Wider than any idle pool, so that new threads are made.
      var wide = new Parallel(Parallel.SHARED.executor(), 1100);
      var arrived = new Phaser(1100);
      assertThat(
              wide.map(
                  IntStream.range(0, 1100).boxed().toList(),
                  i -> {
                    arrived.arriveAndAwaitAdvance();
                    return Thread.currentThread().getContextClassLoader();
                  }))
          .doesNotContain(jobs);
    } finally {
      Thread.currentThread().setContextClassLoader(ours);
    }
  }
}
