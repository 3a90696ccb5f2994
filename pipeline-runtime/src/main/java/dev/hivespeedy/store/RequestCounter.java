package dev.hivespeedy.store;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/** Counts the S3 requests of one or more stores. Every attempt counts, as it does on the bill. */
public final class RequestCounter {
  public enum Kind {
    GET,
    HEAD,
    LIST,
    /** Writes an object or a part. */
    PUT,
    COPY,
    /** Begins, completes or aborts an upload. */
    MULTIPART,
    DELETE;

    public String word() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Map<Kind, LongAdder> sent = new EnumMap<>(Kind.class);
  private final LongAdder retries = new LongAdder();
  private final LongAdder throttles = new LongAdder();

  public RequestCounter() {
    for (Kind kind : Kind.values()) {
      sent.put(kind, new LongAdder());
    }
  }

  public long sent(Kind kind) {
    return Objects.requireNonNull(sent.get(kind)).sum();
  }

  /** Returns the number of requests that repeated a failed one. */
  public long retries() {
    return retries.sum();
  }

  /** Returns the number of responses that asked the client to slow down. */
  public long throttles() {
    return throttles.sum();
  }

  void send(Kind kind) {
    Objects.requireNonNull(sent.get(kind)).increment();
  }

  void retry() {
    retries.increment();
  }

  void throttle() {
    throttles.increment();
  }
}
