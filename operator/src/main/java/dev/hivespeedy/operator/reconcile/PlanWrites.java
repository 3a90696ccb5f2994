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
 * The writes that a plan comes to.
 *
 * @param policy empty if NetworkPolicies are turned off
 * @param isMet judges the children that are not jobs
 */
record PlanWrites(
    DesiredPipeline pipeline,
    ObservedTable seen,
    ReconcilePlan plan,
    Optional<TablePolicy> policy,
    Predicate<Child> isMet) {

  boolean isEmpty() {
    return toApply().isEmpty() && toRemove().isEmpty() && status().equals(seen.status());
  }

  /** In the order to apply them. */
  List<Child> toApply() {
    // The policy comes first, so that no pod ever runs without it.
    Stream<Child> shared =
        Stream.concat(
            policy.map(each -> each.child(pipeline.resource())).stream(),
            pipeline.sharedChildren().stream());
    return Stream.concat(
            shared.filter(isMet.negate()), seen.jobs().stream().flatMap(this::differing))
        .toList();
  }

  private Stream<Child> differing(ObservedJob job) {
    return plan.step(job.job()) instanceof Step.Apply apply
            && job.deployment().filter(live -> apply.child().isMetBy(live.object())).isEmpty()
        ? Stream.of(apply.child())
        : Stream.empty();
  }

  List<ObservedJob> toRemove() {
    return seen.jobs().stream().filter(job -> plan.step(job.job()) instanceof Step.Remove).toList();
  }

  HiveSpeedyTableStatus status() {
    return Statuses.of(pipeline, seen, plan, PolicyReport.of(policy, seen));
  }

  /**
   * Whether something may change that brings no event: the time, a pod, or another table's turn.
   */
  boolean isUnderWay() {
    return plan.awaitsTurn()
        || plan.moves().findAny().isPresent()
        || seen.jobs().stream().anyMatch(job -> !job.isStopped() && job.trouble().isPresent());
  }
}
