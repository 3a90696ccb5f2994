package dev.hivespeedy.e2e.pipeline;

import static java.util.concurrent.TimeUnit.MINUTES;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/** Uploads an input's files into a site's day, one every few seconds, until it is stopped. */
final class Trickle implements AutoCloseable {
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final AtomicInteger sent = new AtomicInteger();
  private final Input input;
  private final Future<?> uploads;

  Trickle(Site site, Input input, int secondsApart) {
    this.input = input;
    Runnable upload =
        () -> {
          site.upload(site.folder() + sent + ".json.gz", input.files().get(sent.get()));
          sent.incrementAndGet();
        };
    uploads = timer.scheduleWithFixedDelay(upload, 0, secondsApart, SECONDS);
  }

  /** Returns what was uploaded. */
  Input stop() throws InterruptedException {
    assertThat(uploads).as("files were arriving to the end").isNotDone();
    timer.shutdown();
    assertThat(timer.awaitTermination(1, MINUTES)).isTrue();
    return input.slice(0, sent.get());
  }

  @Override
  public void close() {
    timer.shutdownNow();
  }
}
