package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.desired.DesiredPipeline;
import dev.hivespeedy.operator.desired.JobTransition;
import dev.hivespeedy.operator.desired.PipelineDefaults;
import dev.hivespeedy.operator.desired.Ports;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.lifecycle.ReconcilePlan;
import dev.hivespeedy.operator.network.TablePolicy;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.observed.Reason;
import dev.hivespeedy.table.InvalidTableException;
import java.util.Optional;

/**
 * Plans for one table, with what it shares with the others: locations and turns. Asking twice takes
 * no more of either than asking once.
 *
 * @param policies empty if NetworkPolicies are turned off
 */
record Decider(
    PipelineDefaults defaults,
    Children children,
    LocationClaims claims,
    RestartLimiter turns,
    Optional<Policies> policies) {

  PlanWrites decide(TableResource table, ObservedTable seen) throws RefusedException {
    DesiredPipeline pipeline = validate(table);
    claims.claim(table);
    if (!children.knowFlink()) {
      throw new RefusedException(
          Reason.FLINK_OPERATOR_MISSING,
          "This cluster has no FlinkDeployment resource. Install the Flink Kubernetes Operator, 1.7 or later.");
    }
    Ports ports = Ports.of(pipeline.spec().flink());
    Optional<TablePolicy> policy =
        policies.isPresent() ? Optional.of(policies.get().of(table, ports)) : Optional.empty();
    ReconcilePlan plan = ReconcilePlan.of(pipeline, seen, () -> turns.take(table));
    if (plan.moves().noneMatch(move -> move.kind() == JobTransition.Kind.ROLLOUT)) {
      turns.giveBack(table);
    }
    return new PlanWrites(
        pipeline,
        seen,
        plan,
        policy,
        child ->
            children.cached(table, child.kind(), child.name()).filter(child::isMetBy).isPresent());
  }

  void forget(TableResource table) {
    claims.release(table);
    turns.giveBack(table);
  }

  private DesiredPipeline validate(TableResource table) throws RefusedException {
    try {
      return DesiredPipeline.of(table, defaults);
    } catch (InvalidTableException e) {
      throw new RefusedException(
          Reason.INVALID_SPEC,
          "Nothing is started or changed until these are fixed:\n" + e.getMessage());
    }
  }
}
