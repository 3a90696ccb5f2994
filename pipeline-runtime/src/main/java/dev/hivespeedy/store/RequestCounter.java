package dev.hivespeedy.store;

import java.util.EnumMap;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.LongAdder;

/** Counts what some stores ask of S3. Every attempt is a request, as it is on the bill. */
public final class RequestCounter {
  /** What a request does. */
  public enum Kind {
    GET,
    HEAD,
    LIST,
    /** An object or a part. */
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

  /** Requests that followed a failed one. */
  public long retries() {
    return retries.sum();
  }

  /** Answers that said to slow down. */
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
