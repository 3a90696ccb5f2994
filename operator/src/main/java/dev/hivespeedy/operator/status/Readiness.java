package dev.hivespeedy.operator.status;

import dev.hivespeedy.table.InvalidTableException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Whether a table is Ready, and if not, what a person should look at. */
public record Readiness(ReadyReason reason, String message) {
  boolean isReady() {
    return reason == ReadyReason.RUNNING;
  }

  public static Readiness invalid(InvalidTableException problems) {
    return new Readiness(
        ReadyReason.INVALID_SPEC,
        "Nothing is started or changed until these are fixed:\n" + problems.getMessage());
  }

  /** Empty when all hangs on a watcher that has not been heard yet. */
  public static Optional<Readiness> of(
      boolean suspend, List<JobReading> jobs, WatcherReading watcher) {
    if (suspend) {
      return Optional.of(suspension(jobs));
    }
    // One job's error says more than the other's slow start.
    return jobs.stream()
        .flatMap(job -> trouble(job).stream())
        .min(Comparator.comparing(Readiness::reason))
        .or(() -> ofWatcher(watcher));
  }

  private static Readiness suspension(List<JobReading> jobs) {
    return jobs.stream()
        .filter(job -> job.seen() && (job.isRunning() || !job.current()))
        .findFirst()
        .map(
            job ->
                about(
                    job,
                    ReadyReason.SUSPENDING,
                    "has not stopped yet" + job.error().map(error -> ": " + error).orElse(".")))
        .orElse(new Readiness(ReadyReason.SUSPENDED, "Set spec.suspend to false to resume."));
  }

  private static Optional<Readiness> trouble(JobReading job) {
    if (job.error().isPresent()) {
      return Optional.of(about(job, ReadyReason.JOB_FAILING, "reports: " + job.error().get()));
    }
    if (!job.seen()) {
      return Optional.of(
          about(
              job,
              ReadyReason.WAITING_FOR_FLINK_OPERATOR,
              "has not been taken up. If this lasts, check that the Flink Kubernetes Operator"
                  + " runs and watches this namespace."));
    }
    if (!job.current()) {
      return Optional.of(about(job, ReadyReason.UPGRADING, "does not run the newest spec yet."));
    }
    if (!job.isRunning()) {
      return Optional.of(
          about(
              job,
              ReadyReason.JOB_NOT_RUNNING,
              "has its JobManager %s and its job %s. If this lasts, see: kubectl describe pods -l app=%s"
                  .formatted(job.jobManagerState(), job.jobState(), job.name())));
    }
    return Optional.empty();
  }

  private static Optional<Readiness> ofWatcher(WatcherReading watcher) {
    if (watcher instanceof WatcherReading.Unreachable unreachable) {
      return Optional.of(
          new Readiness(
              ReadyReason.WATCHER_UNREACHABLE,
              "The commit watcher does not answer (%s). See the log of the container 'watcher' in the convert job's JobManager pod, and any NetworkPolicy."
                  .formatted(unreachable.cause())));
    }
    if (watcher instanceof WatcherReading.Answered answered) {
      String error = answered.status().error();
      return Optional.of(
          error == null
              ? new Readiness(ReadyReason.RUNNING, "Both jobs and the commit watcher are running.")
              : new Readiness(ReadyReason.WATCHER_FAILING, "The commit watcher reports: " + error));
    }
    return Optional.empty();
  }

  private static Readiness about(JobReading job, ReadyReason reason, String text) {
    return new Readiness(reason, "FlinkDeployment " + job.name() + " " + text);
  }
}
