package dev.hivespeedy.operator.probe;

import static java.util.concurrent.TimeUnit.MILLISECONDS;

import dev.hivespeedy.operator.observed.ProbeResult;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Polls many servers with one kind of request, and reports when a result changes. Each request has
 * its own thread, so one that hangs delays no other.
 *
 * @param <K> the key that identifies a server
 */
final class Poller<K, T> {
  /** One slow response should not turn Ready off and on again. */
  private static final int MISSES_BEFORE_UNREACHABLE = 3;

  interface Request<T> {
    T send(URI url) throws IOException;
  }

  /** How often requests are sent, and on which threads. */
  record Schedule(Duration interval, ScheduledExecutorService timer, Executor requests) {}

  private final Schedule schedule;
  private final Predicate<K> exists;
  private final Consumer<K> changed;
  private final Map<K, Poll> polls = new ConcurrentHashMap<>();

  Poller(Schedule schedule, Predicate<K> exists, Consumer<K> changed) {
    this.schedule = schedule;
    this.exists = exists;
    this.changed = changed;
  }

  /**
   * Returns the latest result, and starts polling if necessary. A new {@code incarnation} of the
   * server discards the results of the previous one.
   */
  ProbeResult<T> poll(K key, Object incarnation, URI url, Request<T> request) {
    Poll known = polls.get(key);
    if (known != null && known.incarnation.equals(incarnation)) {
      return known.result;
    }
    var poll = new Poll(key, incarnation, url, request);
    polls.put(key, poll);
    // Start after a random delay, so that a new operator does not poll every server at once.
    poll.sendIn(ThreadLocalRandom.current().nextLong(schedule.interval().toMillis()));
    return poll.result;
  }

  void forget(K key) {
    polls.remove(key);
  }

  private final class Poll {
    private final K key;
    private final Object incarnation;
    private final URI url;
    private final Request<T> request;
    private int misses;
    private volatile ProbeResult<T> result = new ProbeResult.Unknown<>();

    Poll(K key, Object incarnation, URI url, Request<T> request) {
      this.key = key;
      this.incarnation = incarnation;
      this.url = url;
      this.request = request;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It fails only once the operator is stopping.
    void sendIn(long millis) {

      schedule
          .timer()
          .schedule(() -> schedule.requests().execute(this::send), millis, MILLISECONDS);
    }

    private void send() {
      if (!equals(polls.get(key)) || !exists.test(key)) {
        polls.remove(key, this);
        return;
      }
      try {
        update(new ProbeResult.Answered<>(request.send(url)));
        misses = 0;
      } catch (IOException | RuntimeException e) {
        // Keep the first cause. If each failure replaced it, the status would change all the time.
        if (++misses == MISSES_BEFORE_UNREACHABLE) {
          update(new ProbeResult.Unreachable<>(url + ": " + e));
        }
      } finally {
        sendIn(schedule.interval().toMillis());
      }
    }

    private void update(ProbeResult<T> latest) {
      if (!latest.equals(result)) {
        result = latest;
        changed.accept(key);
      }
    }
  }
}
