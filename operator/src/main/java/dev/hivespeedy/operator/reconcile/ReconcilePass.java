package dev.hivespeedy.operator.reconcile;

import dev.hivespeedy.operator.desired.TableResource;
import dev.hivespeedy.operator.lifecycle.Savepoints;
import dev.hivespeedy.operator.observed.ConditionState;
import dev.hivespeedy.operator.observed.ObservedJob;
import dev.hivespeedy.operator.observed.ObservedTable;
import dev.hivespeedy.operator.observed.Reason;
import dev.hivespeedy.operator.status.Statuses;

/** One pass over a table: observe, decide, act, report. */
record ReconcilePass(
    Observer observer,
    Decider decider,
    Children children,
    PolicyUpkeep policy,
    Remover remover,
    Reporter reporter) {
  private static final ConditionState DELETING =
      new ConditionState(
          Reason.DELETING, "The jobs are being stopped. The table and its ledger stay.");

  /** True if the table should be looked at again soon. At rest it costs no request. */
  boolean run(TableResource cached) {
    // Observing comes first, so that a bad edit does not freeze the status of the periods.
    ObservedTable glance = observer.glance(cached);
    try {
      PlanWrites work = decider.decide(cached, glance);
      if (work.isEmpty() && !policy.hasUnwanted(cached)) {
        return work.isUnderWay();
      }
    } catch (RefusedException e) {
      if (Statuses.refused(glance, cached.objective(), e.finding()).equals(glance.status())
          && !policy.isDueWhileRefused(cached, glance)) {
        return e.mayPass();
      }
    }
    return observer.latest(cached).map(this::act).orElse(false);
  }

  private boolean act(TableResource table) {
    ObservedTable seen = observer.look(table);
    policy.deleteUnwanted(table);
    try {
      PlanWrites work = decider.decide(table, seen);
      children.apply(table, work.toApply());
      for (ObservedJob job : work.toRemove()) {
        remover.removeForRestart(table, job, seen.now());
      }
      for (ObservedJob job : seen.jobs()) {
        remover.dispose(table, job, Savepoints.of(work.pipeline(), seen, job).surplus());
        reporter.tell(table, work.plan().step(job.job()).notices());
      }
      reporter.report(table, seen, work.status());
      return work.isUnderWay();
    } catch (RefusedException e) {
      policy.applyWhileRefused(table, seen);
      reporter.report(table, seen, Statuses.refused(seen, table.objective(), e.finding()));
      return e.mayPass();
    }
  }

  /** For a table that is being deleted. True once it may go. */
  boolean end(TableResource table) {
    ObservedTable seen = observer.look(table);
    ConditionState progress = DELETING;
    try {
      if (remover.removeAll(table, seen)) {
        decider.forget(table);
        return true;
      }
    } catch (RefusedException e) {
      progress = e.finding();
    }
    reporter.report(table, seen, Statuses.refused(seen, table.objective(), progress));
    return false;
  }
}
