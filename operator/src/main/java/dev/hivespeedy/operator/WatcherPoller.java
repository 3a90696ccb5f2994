package dev.hivespeedy.operator;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.hivespeedy.operator.status.WatcherReading;
import io.javaoperatorsdk.operator.health.Status;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Asks every table's watcher for its status, and has the table reconciled when the answer changes.
 * Each request has a thread to itself, so a silent watcher holds up no other, and no reconciler.
 */
final class WatcherPoller extends SimpleInboundEventSource<TableResource> {
  /** One slow answer should not turn Ready off and on again. */
  private static final int MISSES_BEFORE_UNREACHABLE = 3;

  private final Supplier<Map<ResourceID, URI>> addresses;
  private final Duration interval;
  private final Map<ResourceID, Watcher> watchers = new ConcurrentHashMap<>();
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ExecutorService requests = Executors.newCachedThreadPool();
  private volatile @Nullable Future<?> rounds;

  /** {@code addresses} gives the tables that have a watcher now. */
  WatcherPoller(Supplier<Map<ResourceID, URI>> addresses, Duration interval) {
    super("watchers");
    this.addresses = addresses;
    this.interval = interval;
  }

  WatcherReading reading(ResourceID table) {
    Watcher watcher = watchers.get(table);
    return watcher == null ? new WatcherReading.Unknown() : watcher.reading;
  }

  @Override
  public void start() {
    super.start();
    long millis = interval.toMillis();
    rounds = timer.scheduleWithFixedDelay(this::askAll, millis, millis, MILLISECONDS);
  }

  @Override
  public void stop() {
    super.stop();
    timer.shutdownNow();
    requests.shutdownNow();
  }

  @Override
  public Status getStatus() {
    Future<?> running = rounds;
    return running == null || running.isDone() ? Status.UNHEALTHY : Status.HEALTHY;
  }

  private void askAll() {
    Map<ResourceID, URI> current = addresses.get();
    watchers.keySet().retainAll(current.keySet());
    current.forEach((table, url) -> watchers.computeIfAbsent(table, Watcher::new).ask(url));
  }

  private final class Watcher {
    private final ResourceID table;
    private final AtomicBoolean asking = new AtomicBoolean();
    private int misses;
    private volatile WatcherReading reading = new WatcherReading.Unknown();

    Watcher(ResourceID table) {
      this.table = table;
    }

    void ask(URI url) {
      if (asking.compareAndSet(false, true)) {
        requests.execute(() -> fetch(url));
      }
    }

    private void fetch(URI url) {
      try {
        update(new WatcherReading.Answered(WatcherClient.fetch(url)));
        misses = 0;
      } catch (IOException e) {
        misses++;
        if (misses >= MISSES_BEFORE_UNREACHABLE) {
          update(new WatcherReading.Unreachable(url + ": " + e));
        }
      } finally {
        asking.set(false);
      }
    }

    private void update(WatcherReading latest) {
      if (!latest.equals(reading)) {
        reading = latest;
        propagateEvent(table);
      }
    }
  }
}
