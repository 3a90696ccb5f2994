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
 * Asks one question of many, again and again, and tells when an answer changes. Each request has a
 * thread to itself, so one that hangs holds up no other.
 *
 * @param <K> who is asked
 */
final class Poller<K, T> {
  /** One slow answer should not turn Ready off and on again. */
  private static final int MISSES_BEFORE_UNREACHABLE = 3;

  interface Question<T> {
    T ask(URI url) throws IOException;
  }

  /** When and where requests run. */
  record Pace(Duration interval, ScheduledExecutorService timer, Executor requests) {}

  private final Pace pace;
  private final Predicate<K> exists;
  private final Consumer<K> changed;
  private final Map<K, Poll> polls = new ConcurrentHashMap<>();

  Poller(Pace pace, Predicate<K> exists, Consumer<K> changed) {
    this.pace = pace;
    this.exists = exists;
    this.changed = changed;
  }

  /** The latest reading. With a new {@code incarnation}, what the one before said is forgotten. */
  ProbeResult<T> follow(K key, Object incarnation, URI url, Question<T> question) {
    Poll known = polls.get(key);
    if (known != null && known.incarnation.equals(incarnation)) {
      return known.reading;
    }
    var poll = new Poll(key, incarnation, url, question);
    polls.put(key, poll);
    // At random, so that an operator that has just started does not ask everyone at once.
    poll.askIn(ThreadLocalRandom.current().nextLong(pace.interval().toMillis()));
    return poll.reading;
  }

  void forget(K key) {
    polls.remove(key);
  }

  private final class Poll {
    private final K key;
    private final Object incarnation;
    private final URI url;
    private final Question<T> question;
    private int misses;
    private volatile ProbeResult<T> reading = new ProbeResult.Unknown<>();

    Poll(K key, Object incarnation, URI url, Question<T> question) {
      this.key = key;
      this.incarnation = incarnation;
      this.url = url;
      this.question = question;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It fails only once the operator is stopping.
    void askIn(long millis) {

      pace.timer().schedule(() -> pace.requests().execute(this::ask), millis, MILLISECONDS);
    }

    private void ask() {
      if (!equals(polls.get(key)) || !exists.test(key)) {
        polls.remove(key, this);
        return;
      }
      try {
        update(new ProbeResult.Answered<>(question.ask(url)));
        misses = 0;
      } catch (IOException | RuntimeException e) {
        // The first cause stands, since a status that named each new one would never rest.
        if (++misses == MISSES_BEFORE_UNREACHABLE) {
          update(new ProbeResult.Unreachable<>(url + ": " + e));
        }
      } finally {
        askIn(pace.interval().toMillis());
      }
    }

    private void update(ProbeResult<T> latest) {
      if (!latest.equals(reading)) {
        reading = latest;
        changed.accept(key);
      }
    }
  }
}
