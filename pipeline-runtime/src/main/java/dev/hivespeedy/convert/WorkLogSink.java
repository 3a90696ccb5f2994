package dev.hivespeedy.convert;

import dev.hivespeedy.job.RequestMetrics;
import dev.hivespeedy.job.Resource;
import dev.hivespeedy.ledger.BuildId;
import dev.hivespeedy.ledger.BuildLedger;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.Storage;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import software.amazon.awssdk.core.interceptor.Context;

/** Appends results to the work logs. There is one, so that workers never race for a number. */
record WorkLogSink(Resource resource) implements Sink<Results> {
  private static final int MAX_REMEMBERED = 100;

  @Override
  @SuppressWarnings("deprecation") // Abstract in Flink 1.20.
  public SinkWriter<Results> createWriter(InitContext context) {
    Ledger ledger = Storage.of(resource.table(), RequestMetrics.in(context.metricGroup())).ledger();
    Map<BuildId, BuildLedger> builds = new HashMap<>();
    return new SinkWriter<>() {
      @Override
      public void write(Results results, Context unused) {
        if (builds.size() > MAX_REMEMBERED) {
          builds.clear();
        }
        builds.computeIfAbsent(results.build(), ledger::build).append(results.entries());
      }

      @Override
      public void flush(boolean endOfInput) {}

      @Override
      public void close() {}
    };
  }
}
