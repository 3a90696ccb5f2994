package dev.hivespeedy.convert;

import dev.hivespeedy.flink.RequestMetrics;
import dev.hivespeedy.flink.ResourceFile;
import dev.hivespeedy.ledger.BuildLedger;
import dev.hivespeedy.ledger.Ledger;
import dev.hivespeedy.ledger.model.BuildId;
import dev.hivespeedy.pipeline.PipelineStores;
import java.util.HashMap;
import java.util.Map;
import org.apache.flink.api.connector.sink2.Sink;
import org.apache.flink.api.connector.sink2.SinkWriter;
import software.amazon.awssdk.core.interceptor.Context;

/** Appends results to the work logs. There is one, so that workers never race for a number. */
record WorkLogSink(ResourceFile resource) implements Sink<TaskResults> {
  private static final int MAX_REMEMBERED = 100;

  @Override
  @SuppressWarnings("deprecation") // Abstract in Flink 1.20.
  public SinkWriter<TaskResults> createWriter(InitContext context) {
    Ledger ledger =
        PipelineStores.of(resource.table(), RequestMetrics.in(context.metricGroup())).ledger();
    Map<BuildId, BuildLedger> builds = new HashMap<>();
    return new SinkWriter<>() {
      @Override
      public void write(TaskResults results, Context unused) {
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
