package dev.hivespeedy.operator.lifecycle;

import static java.util.Comparator.comparing;

import dev.hivespeedy.api.HiveSpeedyTableStatus.JobStatus;
import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * A job's savepoints, newest first. The table's status keeps the list, because the Flink operator's
 * own list is lost with the FlinkDeployment, and in some releases omits the savepoints of upgrades.
 *
 * @param surplus the savepoints to delete now
 */
public record Savepoints(List<Savepoint> kept, List<Savepoint> surplus) {

  public static Savepoints of(DesiredPipeline pipeline, ObservedTable observed, ObservedJob job) {
    List<Savepoint> all =
        new ArrayList<>(observed.jobStatus(job.job()).map(JobStatus::savepoints).orElse(List.of()));
    Instant newest = all.isEmpty() ? Instant.MIN : time(all.get(0));
    for (Savepoint taken : job.deployment().map(ObservedDeployment::savepoints).orElse(List.of())) {
      // An older savepoint that is not in the list has already been deleted.
      if (time(taken).isAfter(newest)
          && all.stream().noneMatch(each -> each.path().equals(taken.path()))) {
        all.add(taken);
      }
    }
    all.sort(comparing(Savepoints::time).reversed());
    if (!job.isHealthy()) {
      // Deleting needs a JobManager, and a job depends on its savepoint until its first checkpoint.
      return new Savepoints(List.copyOf(all), List.of());
    }
    List<Savepoint> surplus =
        all.stream()
            .skip(pipeline.spec().flink().savepoints().keep())
            .filter(
                each -> !pipeline.savepointToRestore(job.job()).equals(Optional.of(each.path())))
            .toList();
    all.removeAll(surplus);
    return new Savepoints(List.copyOf(all), surplus);
  }

  private static Instant time(Savepoint savepoint) {
    return Instant.parse(savepoint.time());
  }
}
