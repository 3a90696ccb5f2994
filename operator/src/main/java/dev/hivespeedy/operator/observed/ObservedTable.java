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
 * The observed state of one table. A pass decides from this and the spec alone.
 *
 * @param status the status that the previous pass wrote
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

  /** Returns the job's entry in the status, which exists once this resource has started the job. */
  public Optional<JobStatus> jobStatus(Job job) {
    return status.jobs().stream().filter(each -> job.word().equals(each.name())).findFirst();
  }
}
