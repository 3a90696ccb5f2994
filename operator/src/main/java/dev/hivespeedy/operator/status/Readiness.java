package dev.hivespeedy.operator.status;

import static java.util.Comparator.comparing;

import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.operator.desired.Move;
import dev.hivespeedy.operator.desired.Pipeline;
import dev.hivespeedy.operator.lifecycle.Plan;
import dev.hivespeedy.operator.lifecycle.Step;
import dev.hivespeedy.operator.observed.Finding;
import dev.hivespeedy.operator.observed.Reading;
import dev.hivespeedy.operator.observed.Reason;
import dev.hivespeedy.operator.observed.Seen;
import dev.hivespeedy.operator.observed.SeenJob;
import dev.hivespeedy.operator.observed.Vitals;
import dev.hivespeedy.table.Durations;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * How a table stands once a plan is carried out. A finding is absent while it hangs on someone who
 * has not been heard yet, so that a restart of the operator changes no condition.
 */
record Readiness(Pipeline pipeline, Seen seen, Plan plan) {

  Optional<Finding> ready() {
    if (pipeline.isSuspended()) {
      return Optional.of(suspension());
    }
    // One job's error says more than the other's slow start.
    Optional<Finding> worst =
        seen.jobs().stream().flatMap(job -> trouble(job).stream()).min(comparing(Finding::reason));
    if (worst.isPresent()) {
      return worst;
    }
    return seen.jobs().stream().anyMatch(SeenJob::isUndecided) ? Optional.empty() : ofWatcher();
  }

  Finding upToDate() {
    return seen.jobs().stream()
        .flatMap(job -> upgrade(job).stream())
        .min(comparing(Finding::reason))
        .orElse(
            plan.awaitsTurn()
                ? new Finding(
                    Reason.AWAITING_TURN,
                    "The operator's defaults have changed, and tables are upgraded in turn. A table that is UpgradeStalled keeps its turn.")
                : new Finding(Reason.CURRENT, "No upgrade is under way or due."));
  }

  Optional<Finding> settings() {
    if (pipeline.isSuspended()) {
      return Optional.of(new Finding(Reason.SUSPENDED, "The settings take effect on resuming."));
    }
    if (seen.watcher().isUnknown() || seen.ingest().vitals().isUnknown()) {
      return Optional.empty();
    }
    Map<String, Optional<String>> inForce = new TreeMap<>();
    inForce.put("the commit watcher", seen.watcher().answer().map(PipelineStatus::settingsId));
    inForce.put("the ingest job", seen.ingest().vitals().answer().flatMap(Vitals::settingsId));
    String behind = those(inForce, id -> id.isPresent() && !id.get().equals(pipeline.settingsId()));
    if (!behind.isEmpty()) {
      return Optional.of(
          new Finding(
              Reason.PENDING,
              "Waiting for " + behind + ". Pods see a change within about a minute."));
    }
    String silent = those(inForce, Optional::isEmpty);
    return Optional.of(
        silent.isEmpty()
            ? new Finding(Reason.APPLIED, "The pipeline goes by the newest settings.")
            : new Finding(
                Reason.UNCONFIRMED,
                "No word from "
                    + silent
                    + ". If the table is Ready, let the operator reach port 8081 of its JobManagers."));
  }

  private static String those(Map<String, Optional<String>> ids, Predicate<Optional<String>> test) {
    return ids.entrySet().stream()
        .filter(each -> test.test(each.getValue()))
        .map(Map.Entry::getKey)
        .collect(Collectors.joining(" and "));
  }

  private Finding suspension() {
    return seen.jobs().stream()
        .filter(job -> !job.isStopped())
        .findFirst()
        .map(
            job ->
                new Finding(
                    Reason.SUSPENDING,
                    "The %s job has not stopped yet%s"
                        .formatted(
                            job.job().word(),
                            job.errors().findFirst().map(causes -> ": " + causes).orElse("."))))
        .orElse(new Finding(Reason.SUSPENDED, "Set spec.suspend to false to resume."));
  }

  private Optional<Finding> trouble(SeenJob job) {
    Optional<Finding> trouble =
        plan.step(job.job()) instanceof Step.Remove
            ? Optional.of(
                new Finding(
                    Reason.JOB_NOT_RUNNING,
                    "The %s job is being stopped, to be started anew.".formatted(job.job().word())))
            : job.trouble();
    // A job that has just been told to move may still be running as it was.
    Optional<Finding> moving =
        plan.step(job.job())
            .move()
            .map(
                move ->
                    upgrade(job)
                        .orElseGet(
                            () ->
                                new Finding(
                                    Reason.JOB_NOT_RUNNING,
                                    "The %s job is starting.".formatted(job.job().word()))));
    return Stream.concat(trouble.stream(), moving.stream()).min(comparing(Finding::reason));
  }

  private Optional<Finding> upgrade(SeenJob job) {
    return plan.step(job.job())
        .move()
        .filter(move -> move.kind().isUpgrade())
        .map(
            move ->
                isOverdue(move)
                    ? stalled(job)
                    : new Finding(
                        Reason.UPGRADING,
                        "The %s job is being upgraded.".formatted(job.job().word())));
  }

  private boolean isOverdue(Move move) {
    return seen.now().isAfter(move.since().plus(pipeline.patience()));
  }

  private Finding stalled(SeenJob job) {
    String cause = job.trouble().orElseGet(job::notTakenUp).message();
    return new Finding(
        Reason.UPGRADE_STALLED,
        "The upgrade of the %s job has not become healthy in %s. Mend the cause, or go back to the earlier spec, keeping any column that was added. %s"
            .formatted(job.job().word(), Durations.format(pipeline.patience()), cause));
  }

  private Optional<Finding> ofWatcher() {
    if (seen.watcher() instanceof Reading.Unreachable<PipelineStatus> unreachable) {
      return Optional.of(
          new Finding(
              Reason.WATCHER_UNREACHABLE,
              "The commit watcher does not answer (%s). See the log of the container 'watcher' in the convert job's JobManager pod, and any NetworkPolicy."
                  .formatted(unreachable.cause())));
    }
    return seen.watcher()
        .answer()
        .map(
            status ->
                status.error() == null
                    ? new Finding(Reason.RUNNING, "Both jobs and the commit watcher are running.")
                    : new Finding(
                        Reason.WATCHER_FAILING, "The commit watcher reports: " + status.error()));
  }
}
