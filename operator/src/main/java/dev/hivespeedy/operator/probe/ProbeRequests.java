package dev.hivespeedy.operator.probe;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.hivespeedy.api.PeriodStatus;
import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.operator.observed.JobHealth;
import dev.hivespeedy.table.Period;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;

/** The requests that the operator sends to watchers and to Flink's REST API. */
final class ProbeRequests {
  private ProbeRequests() {}

  static PipelineStatus status(URI watcher) throws IOException {
    JsonNode answer = Http.get(watcher);
    if (!answer.path("periods").isArray()) {
      throw new IOException("the answer lists no periods");
    }
    PipelineStatus status = Http.JSON.treeToValue(answer, PipelineStatus.class);
    // Parse the values now, so that a garbled response fails this request and not every pass.
    for (PeriodStatus period : status.periods()) {
      Period.parse(period.period());
      Optional.ofNullable(period.firstSuccessAt()).ifPresent(Instant::parse);
    }
    return status;
  }

  static JobHealth health(URI jobManager, String jobId) throws IOException {
    String job = jobManager + "/jobs/" + jobId;
    JsonNode exceptions = Http.get(URI.create(job + "/exceptions?maxExceptions=1"));
    return JobHealth.of(checkpoints(job), exceptions, Http.get(URI.create(job + "/accumulators")));
  }

  private static JsonNode checkpoints(String job) throws IOException {
    try {
      return Http.get(URI.create(job + "/checkpoints"));
    } catch (FileNotFoundException failedBeforeItRan) {
      return MissingNode.getInstance();
    }
  }

  static void dispose(URI jobManager, String savepoint) throws IOException {
    Http.post(URI.create(jobManager + "/savepoint-disposal"), Map.of("savepoint-path", savepoint));
  }
}
