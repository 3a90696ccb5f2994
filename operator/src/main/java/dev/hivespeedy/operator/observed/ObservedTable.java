package dev.hivespeedy.operator.observed;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.JobStatus;
import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.operator.desired.Job;
import io.fabric8.kubernetes.api.model.ObjectMeta;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * One table at one moment: all that a pass decides by, beside the spec.
 *
 * @param status as the last pass left it
 */
public record ObservedTable(
    ObjectMeta metadata,
    HiveSpeedyTableStatus status,
    ObservedJob convert,
    ObservedJob ingest,
    ProbeResult<PipelineStatus> watcher,
    Instant now) {

  public List<ObservedJob> jobs() {
    return List.of(convert, ingest);
  }

  /** Present once the job has been started for this resource. */
  public Optional<JobStatus> history(Job job) {
    return status.jobs().stream().filter(each -> job.word().equals(each.name())).findFirst();
  }
}
