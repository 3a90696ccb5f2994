package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.desired.Child;
import dev.hivespeedy.operator.desired.ChildKind;
import dev.hivespeedy.operator.desired.Names;
import dev.hivespeedy.operator.desired.Ports;
import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.observed.ObservedDeployment;
import dev.hivespeedy.operator.observed.ObservedTable;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Maintains a NetworkPolicy outside the table's plan. When a spec is refused the jobs keep running,
 * so their policy must still be created and kept up to date.
 *
 * @param policies empty if NetworkPolicies are turned off
 */
record PolicyUpkeep(Children children, Optional<PolicyInputs> policies) {
  private static final Logger LOG = LoggerFactory.getLogger(PolicyUpkeep.class);

  /** Tells whether the table still has a policy although policies are now turned off. */
  boolean hasUnwanted(TableResource table) {
    String name = Names.of(table).networkPolicy();
    return policies.isEmpty() && children.cached(table, ChildKind.NETWORK_POLICY, name).isPresent();
  }

  void deleteUnwanted(TableResource table) {
    if (hasUnwanted(table)) {
      String name = Names.of(table).networkPolicy();
      LOG.info("Deleting NetworkPolicy {}", name);
      children.remote(table, ChildKind.NETWORK_POLICY).withName(name).delete();
    }
  }

  boolean isDueWhileRefused(TableResource table, ObservedTable observed) {
    try {
      return hasUnwanted(table) || dueForRunningJobs(table, observed).isPresent();
    } catch (RefusedException e) {
      return true;
    }
  }

  /** Only logs a failure, because the status must show why the table itself is refused. */
  void applyWhileRefused(TableResource table, ObservedTable observed) {
    try {
      List<Child> due = dueForRunningJobs(table, observed).stream().toList();
      children.apply(table, due);
    } catch (RefusedException e) {
      LOG.warn("The NetworkPolicy is not up to date. {}", e.condition().message());
    }
  }

  private Optional<Child> dueForRunningJobs(TableResource table, ObservedTable observed)
      throws RefusedException {
    Optional<ObservedDeployment> job =
        observed.jobs().stream().flatMap(each -> each.deployment().stream()).findFirst();
    if (policies.isEmpty() || job.isEmpty()) {
      return Optional.empty();
    }
    Child policy = policies.get().of(table, Ports.ofDeployment(job.get().object())).child(table);
    return children.isUpToDate(table, policy) ? Optional.empty() : Optional.of(policy);
  }
}
