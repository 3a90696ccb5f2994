package dev.hivespeedy.flink;

import dev.hivespeedy.store.RequestCounter;
import org.apache.flink.metrics.MetricGroup;

/** Publishes the number of an operator's requests to S3 as Flink metrics. */
public final class RequestMetrics {
  private RequestMetrics() {}

  /** Returns a new counter of requests whose counts appear in {@code metrics}. */
  public static RequestCounter in(MetricGroup metrics) {
    var requests = new RequestCounter();
    // Flink puts a label's key into the metric's name: speedy_s3_requests_by_kind_total.
    MetricGroup byKind = metrics.addGroup("speedy_s3_requests_by");
    for (RequestCounter.Kind kind : RequestCounter.Kind.values()) {
      byKind.addGroup("kind", kind.word()).gauge("total", () -> requests.sent(kind));
    }
    metrics.gauge("speedy_s3_retries_total", requests::retries);
    metrics.gauge("speedy_s3_throttles_total", requests::throttles);
    return requests;
  }
}
