package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.api.HiveSpeedyTableStatus;
import dev.hivespeedy.operator.desired.Child;
import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.lifecycle.ReconcilePlan;
import dev.hivespeedy.operator.lifecycle.Step;
import dev.hivespeedy.operator.network.PolicyReport;
import dev.hivespeedy.operator.network.TablePolicy;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.status.Statuses;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Works out which writes a plan needs.
 *
 * @param policy empty if NetworkPolicies are turned off
 * @param isUpToDate tells whether a child other than a FlinkDeployment needs no write
 */
record PlanWrites(
    DesiredPipeline pipeline,
    ObservedTable observed,
    ReconcilePlan plan,
    Optional<TablePolicy> policy,
    Predicate<Child> isUpToDate) {

  boolean isEmpty() {
    return toApply().isEmpty() && toRemove().isEmpty() && status().equals(observed.status());
  }

  /** Returns the children to write, in the order in which to write them. */
  List<Child> toApply() {
    // The policy comes first, so that no pod ever runs without it.
    Stream<Child> shared =
        Stream.concat(
            policy.map(each -> each.child(pipeline.resource())).stream(),
            pipeline.sharedChildren().stream());
    return Stream.concat(
            shared.filter(isUpToDate.negate()), observed.jobs().stream().flatMap(this::differing))
        .toList();
  }

  private Stream<Child> differing(ObservedJob job) {
    return plan.step(job.job()) instanceof Step.Apply apply
            && job.deployment().filter(live -> apply.child().matches(live.object())).isEmpty()
        ? Stream.of(apply.child())
        : Stream.empty();
  }

  List<ObservedJob> toRemove() {
    return observed.jobs().stream()
        .filter(job -> plan.step(job.job()) instanceof Step.Remove)
        .toList();
  }

  HiveSpeedyTableStatus status() {
    return Statuses.of(pipeline, observed, plan, PolicyReport.of(policy, observed));
  }

  /**
   * Tells whether to look again soon, because the table depends on something that triggers no pass:
   * a timeout, a pod, or another table's turn.
   */
  boolean isUnderWay() {
    return plan.awaitsTurn()
        || plan.transitions().findAny().isPresent()
        || observed.jobs().stream().anyMatch(job -> !job.isStopped() && job.problem().isPresent());
  }
}
