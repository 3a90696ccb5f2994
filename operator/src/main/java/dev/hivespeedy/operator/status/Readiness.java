package dev.hivespeedy.operator.status;

import static java.util.Comparator.comparing;

import dev.hivespeedy.api.PipelineStatus;
import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.desired.JobTransition;
import dev.hivespeedy.operator.lifecycle.ReconcilePlan;
import dev.hivespeedy.operator.lifecycle.Step;
import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.JobHealth;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.observed.ProbeResult;
import dev.hivespeedy.operator.observed.Reason;
import dev.hivespeedy.table.Durations;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Computes a table's conditions after a plan is carried out. A result is empty while it depends on
 * a poll that has no response yet, so that restarting the operator changes no condition.
 */
record Readiness(DesiredPipeline pipeline, ObservedTable observed, ReconcilePlan plan) {

  Optional<ConditionState> ready() {
    if (pipeline.isSuspended()) {
      return Optional.of(suspension());
    }
    // Show the more serious reason: one job's error matters more than the other's slow start.
    Optional<ConditionState> worst =
        observed.jobs().stream()
            .flatMap(job -> problem(job).stream())
            .min(comparing(ConditionState::reason));
    if (worst.isPresent()) {
      return worst;
    }
    return observed.jobs().stream().anyMatch(ObservedJob::isUndecided)
        ? Optional.empty()
        : ofWatcher();
  }

  ConditionState upToDate() {
    return observed.jobs().stream()
        .flatMap(job -> upgrade(job).stream())
        .min(comparing(ConditionState::reason))
        .orElse(
            plan.awaitsTurn()
                ? new ConditionState(
                    Reason.AWAITING_TURN,
                    "The operator's defaults have changed, and tables are upgraded in turn. A table that is UpgradeStalled keeps its turn.")
                : new ConditionState(Reason.CURRENT, "No upgrade is under way or due."));
  }

  Optional<ConditionState> settings() {
    if (pipeline.isSuspended()) {
      return Optional.of(
          new ConditionState(Reason.SUSPENDED, "The settings take effect on resuming."));
    }
    if (observed.watcher().isUnknown() || observed.ingest().health().isUnknown()) {
      return Optional.empty();
    }
    Map<String, Optional<String>> inForce = new TreeMap<>();
    inForce.put("the commit watcher", observed.watcher().answer().map(PipelineStatus::settingsId));
    inForce.put(
        "the ingest job", observed.ingest().health().answer().flatMap(JobHealth::settingsId));
    String behind =
        namesWhere(inForce, id -> id.isPresent() && !id.get().equals(pipeline.settingsId()));
    if (!behind.isEmpty()) {
      return Optional.of(
          new ConditionState(
              Reason.PENDING,
              "Waiting for " + behind + ". Pods see a change within about a minute."));
    }
    String silent = namesWhere(inForce, Optional::isEmpty);
    return Optional.of(
        silent.isEmpty()
            ? new ConditionState(Reason.APPLIED, "The pipeline uses the newest settings.")
            : new ConditionState(
                Reason.UNCONFIRMED,
                "No response from "
                    + silent
                    + ". If the table is Ready, let the operator reach port 8081 of its JobManagers."));
  }

  private static String namesWhere(
      Map<String, Optional<String>> ids, Predicate<Optional<String>> test) {
    return ids.entrySet().stream()
        .filter(each -> test.test(each.getValue()))
        .map(Map.Entry::getKey)
        .collect(Collectors.joining(" and "));
  }

  private ConditionState suspension() {
    return observed.jobs().stream()
        .filter(job -> !job.isStopped())
        .findFirst()
        .map(
            job ->
                new ConditionState(
                    Reason.SUSPENDING,
                    "The %s job has not stopped yet%s"
                        .formatted(
                            job.job().word(),
                            job.errors().findFirst().map(causes -> ": " + causes).orElse("."))))
        .orElse(new ConditionState(Reason.SUSPENDED, "Set spec.suspend to false to resume."));
  }

  private Optional<ConditionState> problem(ObservedJob job) {
    Optional<ConditionState> problem =
        plan.step(job.job()) instanceof Step.Remove
            ? Optional.of(
                new ConditionState(
                    Reason.JOB_NOT_RUNNING,
                    "The %s job is being stopped, and will be recreated."
                        .formatted(job.job().word())))
            : job.problem();
    // A job whose transition has just begun may still be running its old spec.
    Optional<ConditionState> inTransition =
        plan.step(job.job())
            .transition()
            .map(
                transition ->
                    upgrade(job)
                        .orElseGet(
                            () ->
                                new ConditionState(
                                    Reason.JOB_NOT_RUNNING,
                                    "The %s job is starting.".formatted(job.job().word()))));
    return Stream.concat(problem.stream(), inTransition.stream())
        .min(comparing(ConditionState::reason));
  }

  private Optional<ConditionState> upgrade(ObservedJob job) {
    return plan.step(job.job())
        .transition()
        .filter(transition -> transition.kind().isUpgrade())
        .map(
            transition ->
                isOverdue(transition)
                    ? stalled(job)
                    : new ConditionState(
                        Reason.UPGRADING,
                        "The %s job is being upgraded.".formatted(job.job().word())));
  }

  private boolean isOverdue(JobTransition transition) {
    return observed.now().isAfter(transition.since().plus(pipeline.transitionTimeout()));
  }

  private ConditionState stalled(ObservedJob job) {
    String cause = job.problem().orElseGet(job::waitingForFlinkOperator).message();
    return new ConditionState(
        Reason.UPGRADE_STALLED,
        "The upgrade of the %s job has not become healthy in %s. Fix the cause, or go back to the earlier spec, keeping any column that was added. %s"
            .formatted(job.job().word(), Durations.format(pipeline.transitionTimeout()), cause));
  }

  private Optional<ConditionState> ofWatcher() {
    if (observed.watcher() instanceof ProbeResult.Unreachable<PipelineStatus> unreachable) {
      return Optional.of(
          new ConditionState(
              Reason.WATCHER_UNREACHABLE,
              "The commit watcher does not answer (%s). See the log of the container 'watcher' in the convert job's JobManager pod, and any NetworkPolicy."
                  .formatted(unreachable.cause())));
    }
    return observed
        .watcher()
        .answer()
        .map(
            status ->
                status.error() == null
                    ? new ConditionState(
                        Reason.RUNNING, "Both jobs and the commit watcher are running.")
                    : new ConditionState(
                        Reason.WATCHER_FAILING, "The commit watcher reports: " + status.error()));
  }
}
