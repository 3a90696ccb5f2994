package dev.hivespeedy.operator.probe;

import dev.hivespeedy.api.HiveSpeedyTableStatus.Savepoint;
import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.operator.desired.Job;
import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.observed.JobHealth;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ProbeResult;
import io.fabric8.kubernetes.api.model.HasMetadata;
import io.javaoperatorsdk.operator.processing.event.ResourceID;
import io.javaoperatorsdk.operator.processing.event.source.inbound.SimpleInboundEventSource;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Predicate;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Polls each table's watcher and JobManagers, and triggers a pass when a response changes. */
public final class Probes<P extends HasMetadata> extends SimpleInboundEventSource<P> {
  private static final Logger LOG = LoggerFactory.getLogger(Probes.class);

  /** Where to poll, and how often. */
  public record Options(ServiceUrl watcher, ServiceUrl jobManager, Duration interval) {}

  private record JobId(ResourceID table, Job job) {}

  private final Options options;
  private final ScheduledExecutorService timer = Executors.newSingleThreadScheduledExecutor();
  private final ExecutorService requests = Executors.newCachedThreadPool();
  private final Poller<ResourceID, PipelineStatus> watchers;
  private final Poller<JobId, JobHealth> jobs;

  public Probes(Options options, Predicate<ResourceID> exists) {
    super("probes");
    var schedule = new Poller.Schedule(options.interval(), timer, requests);
    this.options = options;
    this.watchers = new Poller<>(schedule, exists, this::propagateEvent);
    this.jobs =
        new Poller<>(schedule, id -> exists.test(id.table()), id -> propagateEvent(id.table()));
  }

  public ProbeResult<PipelineStatus> watcher(HasMetadata table) {
    URI url =
        options.watcher().of(table.getMetadata().getNamespace(), Names.of(table).watcherService());
    return watchers.poll(
        ResourceID.fromResource(table), table.getMetadata().getUid(), url, ProbeRequests::status);
  }

  public ProbeResult<JobHealth> health(
      HasMetadata table, Job job, Optional<ObservedDeployment> deployment) {
    var key = new JobId(ResourceID.fromResource(table), job);
    Optional<String> id = deployment.flatMap(ObservedDeployment::jobId);
    if (id.isEmpty()) {
      jobs.forget(key);
      return new ProbeResult.Unreachable<>("it has no JobManager");
    }
    // The id alone is not enough, because a job keeps it through some upgrades.
    List<Object> incarnation = List.of(id.get(), deployment.orElseThrow().reconciledAt());
    return jobs.poll(
        key, incarnation, jobManager(table, job), url -> ProbeRequests.health(url, id.get()));
  }

  /** Asks the JobManager to delete a savepoint, since the operator has no access to S3. */
  public void dispose(HasMetadata table, Job job, Savepoint savepoint) {
    requests.execute(
        () -> {
          try {
            ProbeRequests.dispose(jobManager(table, job), savepoint.path());
          } catch (IOException e) {
            LOG.warn("The savepoint {} may be left behind: {}", savepoint.path(), e.toString());
          }
        });
  }

  private URI jobManager(HasMetadata table, Job job) {
    return options
        .jobManager()
        .of(table.getMetadata().getNamespace(), Names.of(table).deployment(job) + "-rest");
  }

  @Override
  public void stop() {
    super.stop();
    timer.shutdownNow();
    requests.shutdownNow();
  }
}
