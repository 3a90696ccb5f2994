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
 * The writes to a NetworkPolicy that are no part of a table's plan. The jobs of a refused table run
 * on, so their policy must still appear and follow its callers.
 *
 * @param policies empty if NetworkPolicies are turned off
 */
record PolicyUpkeep(Children children, Optional<Policies> policies) {
  private static final Logger LOG = LoggerFactory.getLogger(PolicyUpkeep.class);

  /** Whether the table has a policy from before they were turned off. */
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

  boolean isDueWhileRefused(TableResource table, ObservedTable seen) {
    try {
      return hasUnwanted(table) || dueForRunningJobs(table, seen).isPresent();
    } catch (RefusedException e) {
      return true;
    }
  }

  /** A failure is only logged, since the status has to show the table's own refusal. */
  void applyWhileRefused(TableResource table, ObservedTable seen) {
    try {
      List<Child> due = dueForRunningJobs(table, seen).stream().toList();
      children.apply(table, due);
    } catch (RefusedException e) {
      LOG.warn("The NetworkPolicy is not up to date. {}", e.finding().message());
    }
  }

  private Optional<Child> dueForRunningJobs(TableResource table, ObservedTable seen)
      throws RefusedException {
    Optional<ObservedDeployment> job =
        seen.jobs().stream().flatMap(each -> each.deployment().stream()).findFirst();
    if (policies.isEmpty() || job.isEmpty()) {
      return Optional.empty();
    }
    Child policy = policies.get().of(table, Ports.ofDeployment(job.get().object())).child(table);
    boolean isMet =
        children.cached(table, policy.kind(), policy.name()).filter(policy::isMetBy).isPresent();
    return isMet ? Optional.empty() : Optional.of(policy);
  }
}
